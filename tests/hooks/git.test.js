import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { lossesOf, shellEffects } from "../../hook-bridge/store/repository/shell-effects";
import { put, Sandbox } from "../support/sandbox.js";

const judge = (session, command) => session.fire("PreToolUse", { tool_name: "Bash", tool_input: { command } });

describe("a conflict, with the gate closed", () => {
  it.each([
    ["merge other", "commit -qm Merge"],
    ["rebase other", "rebase --abort"],
    ["merge --squash other", "commit -qm Squash"],
  ])("in `git %s` makes that file writable until `git %s`", (start, end) => {
    const box = new Sandbox();
    for (const [branch, text] of [
      ["other", "theirs\n"],
      ["ours", "ours\n"],
    ]) {
      box.git(["checkout", "-qb", branch, "main"]);
      put(join(box.repo, "src/a.ts"), text);
      box.git(["commit", "-qam", branch]);
    }
    const session = box.session();
    const decisions = () => ["src/a.ts", "src/b.ts"].map((file) => session.write(file, "both\n").decision);
    expect(() => box.git(start.split(" "))).toThrow();
    expect(decisions()).toEqual(["pass", "deny"]);
    box.git(["add", "src/a.ts"]);
    expect(decisions()).toEqual([start.includes("squash") ? "deny" : "pass", "deny"]);
    box.git(end.split(" "));
    expect(decisions()).toEqual(["deny", "deny"]);
  });
});

describe("what a git command would destroy", () => {
  let box;
  const lost = (command) => {
    const { commands } = shellEffects({ command, dialect: "bash", cwd: box.repo, home: box.home, env: {} });
    return lossesOf(commands).flatMap(({ files }) => files);
  };
  beforeAll(() => {
    box = new Sandbox({ install: false });
    box.git(["worktree", "add", "-q", "../side"]);
    put(join(box.repo, ".git/info/exclude"), ".env\n");
    for (const file of ["src/a.ts", "src/b.ts", "loose.ts", "new/d.ts", ".env", ".DS_Store", "../side/src/c.ts"]) {
      put(join(box.repo, file), "mine\n");
    }
    box.git(["add", "src/b.ts"]);
    rmSync(join(box.repo, "src/c.ts"));
  });

  it.each([
    ["git reset --hard", ["src/a.ts", "src/b.ts"]],
    ["cd new && git fetch && git reset --hard origin/main", ["src/a.ts", "src/b.ts"]],
    ["git switch --discard-changes main", ["src/a.ts", "src/b.ts"]],
    ["git checkout -f main", ["src/a.ts", "src/b.ts"]],
    ["git checkout HEAD -- src", ["src/a.ts", "src/b.ts"]],
    ["git checkout .", ["src/a.ts"]],
    ["git -C src restore a.ts", ["src/a.ts"]],
    ["git diff --name-only | xargs git restore", ["src/a.ts"]],
    ["git clean -f", ["loose.ts"]],
    ["git clean -fd", ["loose.ts", "new/"]],
    ["git clean -fdx", ["loose.ts", "new/", ".env"]],
    ["git stash && git reset --hard && git clean -f", ["loose.ts"]],
    ["git worktree remove --force ../side", ["src/c.ts"]],
    ["git reset HEAD~1; git restore --staged .; git clean -nd; git checkout main; git checkout -b src", []],
    ["git restore src/b.ts src/c.ts; cd src; git clean -fd", []],
    ["git stash -u && git clean -fd", []],
  ])("is known for %j", (command, files) => expect(lost(command)).toEqual(files));
});

describe("a destructive git command", () => {
  it("asks the person when there is something to lose, and is silent otherwise", () => {
    const box = new Sandbox();
    const session = box.session();
    const commands = ["git reset --hard", "git clean -fd", "git stash clear"];
    const decisions = () => commands.map((command) => judge(session, command).decision);
    expect(decisions()).toEqual(["pass", "pass", "pass"]);
    put(join(box.repo, "src/b.ts"), "stashed\n");
    box.git(["stash"]);
    for (const file of ["src/a.ts", "notes.md"]) put(join(box.repo, file), "mine\n");
    expect(decisions()).toEqual(["ask", "ask", "ask"]);
    expect(judge(session, commands[0]).reason).toBe("`git reset` would destroy what is not committed in src/a.ts.");
    put(join(box.repo, ".pace/disabled"), "");
    expect(judge(session, commands[0]).decision).toBe("pass");
  });

  it("lets the agent take back its own file by name, and not the person's", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    put(join(box.repo, "src/b.ts"), "the person's\n");
    for (const file of ["src/a.ts", "src/b.ts", "src/c.ts"]) session.write(file, "the agent's\n");
    put(join(box.repo, "src/c.ts"), "the person's\n");
    const decisions = ["src/a.ts", "src/b.ts", "src/c.ts", "."].map(
      (path) => judge(session, `git restore ${path}`).decision,
    );
    expect(decisions).toEqual(["pass", "ask", "ask", "ask"]);
    session.tool("Bash", { command: "npm test" }, () => put(join(box.repo, "src/a.ts"), "saved during the tests\n"));
    expect(judge(session, "git restore src/a.ts").decision).toBe("ask");
  });
});
