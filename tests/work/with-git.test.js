import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { atWork, FILES, script, workingFiles } from "./work.js";

const changedLines = ({ session }) => session.pace(["diff"]).stdout.match(/^[-+]\w.*/gm);
const asPerson = ({ box }, command) =>
  execFileSync("sh", ["-c", command], { cwd: box.repo, env: box.env, stdio: "pipe" });

/** A branch `upstream` has changed the fourth line of src/a.js, and lib/d.js. */
function withUpstream() {
  const work = atWork();
  asPerson(work, "git checkout -qb upstream");
  work.save("src/a.js", work.text("src/a.js").replace("a4", "theirs"));
  asPerson(work, "echo theirs > lib/d.js && git commit -qam Upstream && git checkout -q main");
  return work;
}

describe("a chain of git and a script", () => {
  const append = script("echo own >> src/a.js");

  it.each([
    `git merge -q upstream && ${append}`,
    `git checkout -q upstream && ${append} && git commit -qam Work`,
    `git reset -q && ${append}`,
    `${append} && git commit -qam Work && git checkout -qb topic`,
    `git stash -q; ${append}; git stash pop -q; true`,
  ])("has the script's write on record, and nothing of git's: %s", (command) => {
    const work = withUpstream();
    work.session.bash(command);
    expect(changedLines(work)).toEqual(["+own"]);
  });

  it.each([
    ["a stash that is popped", "echo mine > src/b.js && git stash -q", "git stash pop -q"],
    ["a merge that is not committed", "true", "git merge -q --squash upstream"],
    ["a conflict", "echo mine > lib/d.js && git commit -qam Mine", "git merge -q upstream"],
    ["a rebase over unsaved work", "echo mine >> src/a.js", "git rebase -q --autostash upstream"],
  ])("does not take %s for the script's work", (_, prepare, command) => {
    const work = withUpstream();
    asPerson(work, prepare);
    const { after } = work.session.bash(`${command}; ${script("true")}`);
    expect([work.diff(), after.silent]).toEqual([[], true]);
  });
});

describe("git that leaves the files as they are", () => {
  it.each([
    "git commit -qam Work && git reset -q --soft HEAD~1",
    "git commit -qam Work && git commit -q --amend -m Again && git reset -q HEAD~1",
    "git stash -q && sh check.sh; git stash apply -q",
  ])("leaves each line its task's, and named: %s", (command) => {
    const work = atWork();
    work.session.edit("src/a.js", "a1", "own");
    work.session.pace(["task", "done", "T-001"]);
    work.session.bash(command);
    expect(work.diff()).toMatchObject([{ path: "src/a.js", tasks: ["T-001"], found: false }]);
  });
});

describe("a worktree that one command makes and writes in", () => {
  it.each([
    "echo own >> src/a.js",
    script("echo own >> src/a.js"),
    "echo own >> src/a.js && git commit -qam Work",
    "git merge -q upstream && echo own >> src/a.js",
  ])("has that write in the diff, and nothing else: %s", (command) => {
    const work = withUpstream();
    work.session.bash(`git worktree add -q ../second && cd ../second && ${command}`);
    expect(changedLines(work)).toEqual(["+own"]);
  });

  it("can have a new file undone", () => {
    const { box, session } = atWork();
    const made = join(box.root, "second/src/new.js");
    session.bash(
      `git worktree add -q ../../second && cd ../../second && ${script("echo own > src/new.js; sleep 0.1")}`,
    );
    expect(box.read(made)).toBe("own\n");
    session.type("undo all");
    expect(box.read(made)).toBeUndefined();
  });

  it("is reported where there is no plan, unless nothing was written", () => {
    const session = new Sandbox({ files: FILES }).session();
    session.start();
    expect(session.bash("git worktree add -q ../second").after.silent).toBe(true);
    const { after } = session.bash(`git worktree add -q ../third && cd ../third && ${script("echo own > src/new.js")}`);
    expect(after.context).toContain("gate was closed: src/new.js");
  });
});

describe("a lock file that follows its manifest", () => {
  it("is not called drift", () => {
    const { session, state } = atWork({ plan: { scope: ["package.json"] } });
    const { after } = session.bash(script("echo >> package.json; echo {} > package-lock.json"));
    expect([after.silent, state().flags]).toEqual([true, []]);
  });
});

describe("a merge that stops halfway in a file of the change", () => {
  it("stays out of its diff and its undo", () => {
    const work = withUpstream();
    work.session.edit("src/a.js", "a1", "own");
    work.session.bash("git commit -qam Work && git status");
    work.session.bash("git merge -q --no-commit upstream");
    work.session.bash("git commit -qm Merge");
    expect(changedLines(work)).toEqual(["-a1", "+own"]);
    work.session.type("undo");
    expect(work.text("src/a.js")).toBe("a1\na2\na3\ntheirs\na5\na6\na7\na8\n");
  });
});

describe("line ends that git converts", () => {
  it.each([
    ["git config core.autocrlf true", "\n"],
    ["git config core.autocrlf true", "\r\n"],
    ["echo '* text=auto' > .gitattributes", "\r\n"],
  ])("are kept as the file had them, under %s with %j", (setting, end) => {
    const work = atWork();
    const text = `one${end}two${end}`;
    work.save("src/b.js", text);
    asPerson(work, `${setting} && git add -A && git commit -qm Ends`);
    work.session.bash(script("sed s/two/three/ src/b.js > b && mv b src/b.js"));
    expect(work.diff()).toMatchObject([{ path: "src/b.js", added: 1, removed: 1 }]);
    work.session.type("undo all");
    expect(work.text("src/b.js")).toBe(text);
  });

  it("are a change like any other where git converts nothing", () => {
    const work = atWork({ files: { ...FILES, "src/b.js": "b\r\n" } });
    work.session.bash(script("echo b > src/b.js"));
    work.session.type("undo all");
    expect(work.text("src/b.js")).toBe("b\r\n");
  });
});

describe("pace diff and undo", () => {
  it.each([
    ["a folder that is moved", "mv lib src/lib"],
    ["a folder that git moves", "git mv lib src/lib"],
    ["a folder that a script moves", script("mv lib src/lib")],
    ["a folder that is removed", "rm -r lib"],
    ["a folder that is copied", "cp -r lib src/lib"],
    ["a link that becomes a file", script("rm src/link.js && echo x > src/link.js")],
    ["a file that becomes a link", "ln -sf a.js src/c.js"],
    ["a name whose case changes", "git mv src/c.js src/C.js"],
    ["a long file", script("seq 100000 > src/long.js")],
  ])("have %s", (_, command) => {
    const work = atWork();
    const { box, session } = work;
    symlinkSync("b.js", work.path("src/link.js"));
    const start = join(box.root, "start");
    cpSync(box.repo, start, { recursive: true, verbatimSymlinks: true });
    const before = workingFiles(box.repo);
    session.bash(command);
    execFileSync("git", ["apply"], { cwd: start, env: box.env, input: session.pace(["diff"]).stdout, stdio: "pipe" });
    expect(workingFiles(start)).toEqual(workingFiles(box.repo));
    session.type(command.startsWith("sh ") ? "undo all" : "undo");
    expect(workingFiles(box.repo)).toEqual(before);
  });

  it("do not take a second spelling of one file for a new file, as on a disk that ignores case", () => {
    const work = atWork();
    work.session.bash(script("git mv src/c.js src/C.js && ln src/C.js src/c.js"));
    expect(work.diff()).toEqual([]);
  });

  it("leave out a file that git stops ignoring", () => {
    const work = atWork();
    work.save("dist/out.js", "built\n");
    work.session.bash(script(": > .gitignore; touch dist/new.js"));
    expect(work.diff().map(({ path }) => path)).toEqual([".gitignore", "dist/new.js"]);
  });

  it("work before the first commit, and a pass outlasts that commit", () => {
    const work = atWork();
    asPerson(work, "git checkout -q --orphan fresh && git rm -rq --cached .");
    work.session.bash(`${script("echo own >> src/b.js")} && pace task done T-001~T-003 && pace verify`);
    work.session.bash("git add -A && git commit -qm First && git commit -q --amend -m Reworded");
    expect([changedLines(work), work.state().phase]).toEqual([["+own"], "verified"]);
  });

  it("reach into a submodule", () => {
    const work = atWork();
    const library = work.box.repository("library", { "e.js": "e\n" });
    asPerson(work, `git -c protocol.file.allow=always submodule -q add '${library}' src/sub && git commit -qm Sub`);
    work.session.bash(`${script("echo own >> src/sub/e.js")} && pace task done T-001~T-003 && pace verify`);
    expect([changedLines(work), work.state().phase]).toEqual([["+own"], "verified"]);
    work.save("src/sub/e.js", "BROKEN\n");
    expect(work.state().phase).toBe("verifying");
    work.save("src/sub/e.js", "e\nown\n");
    work.session.type("undo all");
    expect(work.text("src/sub/e.js")).toBe("e\n");
  });

  it("take back one file's edits from the main checkout and from a worktree that is merged and removed", () => {
    const work = atWork();
    const { box, session } = work;
    const folder = join(box.root, "second");
    const before = work.text("src/a.js");
    box.git(["worktree", "add", "-q", folder]);
    session.edit("src/a.js", "a1", "A1");
    box.session({ id: session.id, cwd: folder }).edit("src/a.js", "a8", "A8");
    for (const cwd of [folder, box.repo]) box.git(["commit", "-qam", "Work"], cwd);
    asPerson(work, `git merge -q --no-edit second && git worktree remove '${folder}'`);
    const merged = work.text("src/a.js");
    session.type("undo");
    expect(work.text("src/a.js")).toBe(before);
    session.type("redo");
    expect(work.text("src/a.js")).toBe(merged);
  });
});

describe("checks on a checkout that has none of the work", () => {
  it.each([
    ["stashed", "git stash -q"],
    ["on another branch", "git checkout -qb topic && git commit -qam Work && git checkout -q main"],
  ])("are refused when it is %s", (_, command) => {
    const work = atWork();
    work.session.write("src/b.js", "BROKEN\n");
    work.tickAll();
    asPerson(work, command);
    expect([work.session.pace(["verify"]).stderr, work.state().phase]).toEqual([
      expect.stringContaining("None of the work"),
      "verifying",
    ]);
  });
});
