import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { atWork, FILES, script } from "./work.js";

const LINES = FILES["src/a.js"];

describe("a conflict that the agent resolves", () => {
  it.each([
    ["git rebase upstream", "merge", "own\n", "both\n"],
    ["git rebase upstream", "diff3", "own\n", "both\n"],
    ["git merge upstream", "merge", "own\n", "both\n"],
    ["git rebase upstream", "merge", "own\n", "theirs\nown\n"],
    ["git merge upstream", "merge", "", "both\n"],
  ])("leaves no marker in the diff, and is undone to upstream's text: %s, %s, %j, %j", (command, style, own, both) => {
    const work = atWork();
    const upstream = LINES.replace("a4", "theirs");
    work.asPerson(`git config merge.conflictStyle ${style} && git checkout -qb upstream`);
    work.save("src/a.js", upstream);
    work.asPerson("git commit -qam Theirs && git checkout -q main");
    work.session.edit("src/a.js", "a4\n", own);
    work.session.bash("git commit -qam Own");
    work.session.bash(command);
    expect(work.text("src/a.js")).toContain("<<<<<<<");
    work.session.write("src/a.js", LINES.replace("a4\n", both));
    work.session.bash("git add -A && git commit -qm Resolved; git rebase --continue");

    expect(work.session.pace(["diff"]).stdout).not.toMatch(/[<=>|]{7}/);
    work.session.type("undo all");
    expect(work.text("src/a.js")).toBe(upstream);
    work.session.type("redo");
    expect(work.text("src/a.js")).toBe(LINES.replace("a4\n", both));
  });
});

describe("a worktree that a command only mentions", () => {
  it.each([
    ["a stash that is popped there", "git stash -q; git -C ../other stash pop -q", "+own"],
    ["a script that is given its path", script("echo scripted >> ../other/src/b.js"), "+scripted"],
  ])("has %s in the diff", (_, command, line) => {
    const work = atWork();
    work.box.git(["worktree", "add", "-qb", "other", join(work.box.repo, "..", "other")]);
    work.session.edit("src/a.js", "a1", "own");
    work.session.bash(command);
    expect(work.lines()).toContain(line);
  });
});
