import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { put, Sandbox } from "../support/sandbox.js";

const FILES = {
  ".gitignore": "dist/\n",
  "package-lock.json": "{}\n",
  "src/a.ts": "a\n",
  "src/b.ts": "b\n",
  "src/c.ts": "c\n",
  "run.sh": 'eval "$1"\n',
};
/** The gate cannot see what a script does. */
const hidden = (command) => `sh run.sh '${command}'`;

describe("a program that runs while the gate is closed", () => {
  let box, session;
  const told = (command) => session.bash(command).after.context;

  beforeAll(() => {
    box = new Sandbox({ files: FILES });
    put(join(box.home, "bin/npm"), "#!/bin/sh\necho changed >> package-lock.json\n");
    chmodSync(join(box.home, "bin/npm"), 0o755);
    box.git(["tag", "start"]);
  });
  beforeEach(() => {
    box.git(["reset", "-q", "--hard", "start"]);
    box.git(["clean", "-qfd"]);
    session = box.session();
  });

  it("is found out, told to the model and logged, and nothing is reverted", () => {
    expect(told(hidden("echo x > src/a.ts; echo x > src/新.ts; rm src/b.ts; exit 1"))).toMatch(
      /gate was closed: src\/a\.ts, src\/b\.ts, src\/新\.ts/,
    );
    expect(box.read(join(box.repo, "src/a.ts"))).toBe("x\n");
    expect(box.cli(["log"]).stdout).toMatch(/stray {2}shop .*src\/a\.ts/);
    expect(told(hidden("touch src/tmp; rm src/tmp"))).toBeUndefined();
  });

  it.each([
    `${hidden("echo x > src/a.ts")} && git commit -qam Sneak`,
    `git checkout -b topic && ${hidden("echo x > src/a.ts")}`,
    `npm install && ${hidden("echo x > src/a.ts")}`,
    hidden("echo x > src/a.ts; touch -t 200101010000 src/a.ts"),
    `echo x > "$(${hidden("echo src")})/a.ts"`,
  ])("is reported in %s", (command) => expect(told(command)).toMatch(/closed: src\/a\.ts\. /));

  it.each([
    hidden("mkdir -p dist; echo x > dist/out.js; echo x > notes.md"),
    hidden("cat src/a.ts > src/a.new && mv src/a.new src/a.ts"),
    "npm install",
    `npm install && ${hidden("true")}`,
    "git checkout src/a.ts",
    `git stash -q && ${hidden("true")}; git stash pop`,
    `${hidden("true")} && git commit -qam Save`,
  ])("is not blamed for the person's edits in %s", (command) => {
    put(join(box.repo, "src/a.ts"), "the person's\n");
    rmSync(join(box.repo, "src/b.ts"));
    expect(session.bash(command)).toMatchObject({ status: 0, after: { silent: true } });
  });

  it("tells a second change of a dirty file from an edit between two calls", () => {
    told(hidden("true"));
    put(join(box.repo, "src/a.ts"), "the person's\n");
    expect(told(hidden("true"))).toBeUndefined();
    expect(told(hidden("echo more >> src/a.ts"))).toContain("src/a.ts");
  });

  it("is not blamed for what the person edits during the permission prompt", async () => {
    const call = { tool_name: "Bash", tool_input: { command: "make" }, tool_use_id: "1" };
    session.fire("PreToolUse", call);
    put(join(box.repo, "src/a.ts"), "the person's\n");
    await setTimeout(2200);
    expect(session.fire("PostToolUse", { ...call, duration_ms: 20 }).silent).toBe(true);
  });

  it("is followed into another worktree, but is not blamed for one that it did not enter", () => {
    box.git(["worktree", "add", "-q", ".claude/worktrees/w"]);
    expect(told(`cd .claude/worktrees/w && ${hidden("echo x > src/c.ts")}`)).toMatch(/closed: src\/c\.ts\. /);
    const call = { tool_name: "Bash", tool_input: { command: "make" } };
    const after = session.tool("Bash", call.tool_input, () => put(join(box.repo, ".claude/worktrees/w/src/a.ts"), "x"));
    expect(after.after.silent).toBe(true);
  });

  it("is found out in a folder without git", () => {
    const cwd = box.repository("plain", FILES);
    rmSync(join(cwd, ".git"), { recursive: true });
    session = box.session({ cwd });
    expect(told(hidden("true"))).toBeUndefined();
    expect(told(hidden("rm src/b.ts"))).toMatch(/closed: src\/b\.ts\. /);
  });
});

describe("under an approved change", () => {
  let box;
  beforeAll(() => void (box = new Sandbox({ files: FILES })));
  const touched = (id) => box.read(join(box.store, "projects/shop/changes", `${id}.touched.jsonl`)) ?? "";

  it.each([
    ["echo 1 > src/a.ts", true],
    [hidden("echo 2 > src/a.ts"), true],
    ["false && echo 3 > src/a.ts", false],
    [hidden("true"), false],
  ])("%s counts as an edit: %s", (command, edits) => {
    const { session, id } = box.approved();
    expect(session.bash(command).after.silent).toBe(true);
    expect(/"src\/a.ts","origin":"(named|found)"/.test(touched(id))).toBe(edits);
    expect(session.stop().decision).toBe(edits ? "block" : "pass");
  });
});
