import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { put } from "../support/sandbox.js";
import { atWork, FILES, PLAN, script, verified } from "./work.js";

describe("a pass", () => {
  let work;
  const shell = (command) =>
    execFileSync("sh", ["-c", command], { cwd: work.box.repo, env: work.box.env, stdio: "pipe" });
  const phase = () => work.state().phase;
  const RESET =
    "git checkout -qf main && git reset -q --hard start && git clean -qfd && sed -i.x s/a1/A1/ src/a.js && rm src/a.js.x";

  beforeAll(() => {
    work = verified({ files: { ...FILES, "tests/expected.txt": "4\n", "tests/page.md": "# 4\n", "words.txt": "a\n" } });
    shell(
      "git tag start && git stash -q && git checkout -qb upstream && echo new > lib/d.js && git commit -qam Upstream",
    );
    shell("git checkout -q main && git stash pop -q");
  });

  it.each([
    ["a rebase", "git commit -qam Work && git rebase -q upstream"],
    ["git rm", "git rm -q src/b.js"],
    ["an install", "echo '{}' > package.json"],
    ["an editor's save of a file that the change never wrote", "echo x > lib/d.js"],
    ["an editor's save that is then committed", "echo x > lib/d.js && git commit -qam Both"],
    ["a new untracked file in scope", "echo x > src/new.js"],
    ["prose in scope", "echo x > src/rules.md"],
    ["a new untracked source file outside the scope", "echo x > scratch.js"],
    ["a test's expected output", "echo 5 > tests/expected.txt"],
    ["Markdown among the tests", "echo 5 > tests/page.md"],
    ["new untracked test data", "echo 5 > tests/input.csv"],
    ["a tracked text file", "echo b > words.txt"],
    ["a changed mode", "chmod +x src/b.js"],
    ["stashing the work", "git stash -q"],
  ])("ends with %s, and holds again once that is taken back", (_, command) => {
    shell(command);
    expect(phase()).toBe("verifying");
    shell(RESET);
    expect(phase()).toBe("verified");
  });

  it.each([
    ["a commit", "git commit -qam Work"],
    ["a commit that is taken apart again", "git commit -qam Work && git reset -q --soft HEAD~1"],
    ["a new branch", "git checkout -qb topic && git commit -qam Work"],
    ["stash and pop", "git stash -q && git stash pop -q"],
    [".DS_Store", "echo x > src/.DS_Store && git add -A && git commit -qm Litter"],
    ["Markdown outside the scope", "echo x >> README.md"],
    ["an untracked data file outside the scope", "echo x > scratch.csv"],
    ["an ignored file", "mkdir -p dist && echo x > dist/out.js"],
    ["saving the same text again", "cp src/b.js b.x && mv b.x src/b.js"],
  ])("holds through %s", (_, command) => {
    shell(command);
    expect(phase()).toBe("verified");
    shell(RESET);
  });

  it.each(["skip-worktree", "assume-unchanged"])("ends with an edit of a file that git is told to %s", (bit) => {
    shell(`git update-index --${bit} lib/d.js`);
    expect(phase()).toBe("verified");
    shell("echo BROKEN > lib/d.js");
    expect(phase()).toBe("verifying");
    shell(`git update-index --no-${bit} lib/d.js && ${RESET}`);
  });

  it("ends with an edit whose time is set back to that of the file that was checked", () => {
    shell('cp -p src/a.js "$TMPDIR/a" && sed s/a2/XX/ "$TMPDIR/a" > src/a.js && touch -r "$TMPDIR/a" src/a.js');
    expect(phase()).toBe("verifying");
    shell(RESET);
  });

  it("ends with the agent's own Write to prose in scope, and the record lists that file", () => {
    work.session.write("src/rules.md", "BROKEN\n");
    expect(work.session.pace(["close"]).stderr).toContain("out of date");
    expect(work.diff().map(({ path }) => path)).toEqual(["src/a.js", "src/rules.md"]);
  });
});

it("ends a pass at an edit after the clock has gone back, of a report too", () => {
  const work = atWork({ plan: { checks: ["echo $$ > src/limits.json"] } });
  work.session.edit("src/a.js", "a1", "A1");
  work.tickAll();
  const ahead = join(work.box.root, "ahead.cjs");
  put(ahead, "const now = Date.now; Date.now = () => now() + 120_000;");
  const args = ["--require", ahead, join(work.box.bridge, "pace.cjs"), "verify"];
  execFileSync(process.execPath, args, { cwd: work.box.repo, env: work.session.shellEnv });
  work.session.bash(script("echo x > src/b.js"));
  expect(work.state().phase).toBe("verifying");
  work.save("src/b.js", "b\n");
  expect(work.state().phase).toBe("verified");
  work.session.write("src/limits.json", "BROKEN\n");
  expect(work.state().phase).toBe("verifying");
});

describe("the checks' own writes", () => {
  it("leave a pass alone if they are a report, which is then no file of the change", () => {
    const work = verified({ plan: { checks: ["echo $$ > src/report.xml; echo $$ > coverage.json"] } });
    expect(work.state()).toMatchObject({ phase: "verified", flags: [] });
    work.session.bash("pace verify");
    expect(work.state().phase).toBe("verified");
    expect(work.diff().map(({ path }) => path)).toEqual(["src/a.js"]);
  });

  it("leave it alone if they build new source outside the scope, but not if a new snapshot changes later", () => {
    const build = "mkdir -p out tests && echo $$ > out/app.js && echo 4 > tests/cart.snap";
    const work = verified({ plan: { checks: [build] } });
    expect(work.state().phase).toBe("verified");
    work.session.bash("pace verify");
    expect(work.state().phase).toBe("verified");
    work.save("tests/cart.snap", "5\n");
    expect(work.state().phase).toBe("verifying");
  });

  it.each([
    ["a tracked report", "package.json", "verified"],
    ["source", "lib/d.js", "verifying"],
  ])("that change %s in every run leave the second %s %s", (_, file, phase) => {
    const work = verified({ plan: { checks: [`echo $$ > ${file}`] } });
    work.session.bash("pace verify");
    expect(work.state().phase).toBe(phase);
  });

  it("need a second run if they are code, as with a formatter", () => {
    const work = verified({ plan: { checks: ["echo formatted > src/b.js"] } });
    expect(work.state().phase).toBe("verifying");
    work.session.bash("pace verify");
    expect(work.state().phase).toBe("verified");
  });

  it("are not confused with the agent's edits while they run, however often", async () => {
    const work = atWork({
      plan: { checks: ['sh check.sh && touch "$TMPDIR/ran" && until rm "$TMPDIR/go"; do sleep 0.1; done'] },
    });
    work.tickAll();
    const signal = (name) => join(work.box.env.TMPDIR, name);
    for (const text of ["fine\n", "BROKEN\n"]) {
      const options = { cwd: work.box.repo, env: work.session.shellEnv, stdio: "ignore" };
      const closed = once(spawn(process.execPath, [join(work.box.bridge, "pace.cjs"), "verify"], options), "close");
      await vi.waitUntil(() => existsSync(signal("ran")), 60_000);
      rmSync(signal("ran"));
      work.session.write("src/data.json", text);
      put(signal("go"), "");
      expect(await closed).toEqual([0, null]);
      expect(work.state().phase).toBe("verifying");
    }
  });
});

describe("two changes in one checkout", () => {
  it("keep each other's passes, with a flag, but an editor's save on top ends it", () => {
    const work = verified();
    const other = work.box.approved({ ...PLAN, scope: ["lib/**"] }).session;
    other.write("lib/d.js", "theirs\n");
    expect(work.state()).toMatchObject({ phase: "verified", flags: [{ kind: "changed-since" }] });
    work.save("lib/d.js", "the person's\n");
    expect(work.state().phase).toBe("verifying");
    work.save("lib/d.js", "theirs\n");
    work.session.pace(["close"]);
    expect(work.box.read("walkthrough.md")).toMatch(/with flags \(changed-since\)[^]*CHG-\d+-02`? wrote `lib\/d\.js`/);
  });

  it.each([
    ["a sign-off", ["sh check.sh"], "sign-off"],
    ["a waiver", ["false"], "sign-off It fails on main too"],
  ])("leave a flag that comes after %s for the person", (_, checks, answer) => {
    const answered = (settings) => {
      const work = atWork({ plan: { checks }, settings });
      work.session.edit("src/a.js", "a1", "A1");
      work.tickAll();
      work.session.bash("pace verify");
      work.session.type(answer);
      expect(work.state().phase).toBe("verified");
      work.box.approved({ ...PLAN, scope: ["lib/**"] }).session.write("lib/d.js", "theirs\n");
      return work;
    };
    const isWaiting = ({ box, id }) => existsSync(join(box.store, "projects", "shop", "flagged", `${id}.json`));
    const closing = answered();
    expect([closing.session.pace(["close"]).status, isWaiting(closing)]).toEqual([0, true]);

    const held = answered({ signOff: "flagged" });
    expect(held.session.pace(["close"]).status).toBe(1);
    held.session.type("sign-off");
    expect([held.session.pace(["close"]).status, isWaiting(held)]).toEqual([0, false]);
  });

  it("end a pass where the other change, or a quick fix, writes in its scope", () => {
    const work = verified();
    work.box.approved(PLAN).session.write("src/a.js", "BROKEN\n");
    expect(work.state().phase).toBe("verifying");
    work.session.write("src/a.js", "mended\n");
    work.session.bash("pace verify");
    expect(work.state().phase).toBe("verified");

    const quick = work.box.session();
    quick.type("quick Mend it");
    quick.write("src/a.js", "BROKEN\n");
    quick.stop();
    expect(work.state().phase).toBe("verifying");
  });
});

describe("work that the checks do not see", () => {
  it("is flagged while it is stashed, and checked once it is back", () => {
    const work = atWork();
    work.session.edit("src/a.js", "a1", "A1");
    work.session.write("src/b.js", "BROKEN\n");
    work.tickAll();
    work.session.bash("git stash push -q src/b.js");
    expect(work.session.bash("pace verify").stdout).toMatch(/Flag \(missing\).*src\/b\.js/);
    work.box.git(["stash", "pop", "-q"]);
    expect(work.state()).toMatchObject({ phase: "verifying", flags: [] });
  });

  it("is not flagged where the agent took it back or the person reworded it", () => {
    const work = atWork();
    work.session.edit("src/a.js", "a1", "A1");
    work.session.write("src/b.js", "BROKEN\n");
    work.session.write("src/b.js", "b\n");
    work.save("src/a.js", work.text("src/a.js").replace("A1", "A one"));
    work.tickAll();
    work.session.bash("pace verify");
    expect(work.state()).toMatchObject({ phase: "verified", flags: [] });
  });

  it("is flagged if a script makes it where git ignores it, unless that is a build or a check", () => {
    const makes = (...files) => files.map((file) => `mkdir -p ${dirname(file)}; echo x > ${file}\n`).join("");
    const work = atWork({
      plan: { scope: ["src/**", "web/**"], checks: ["sh gate.sh"] },
      files: {
        ...FILES,
        ".gitignore": "build/\ndist/\nnode_modules/\n*.local.js\n",
        "build.sh": makes("src/build/bundle.js"),
        "gate.sh": makes("src/build/checked.js"),
        "scaffold.sh": makes("src/build/steps.js", "src/db.local.js", "src/build/notes.json", "lib/e.local.js"),
        "go.sh": makes("web/dist/app.js", "src/node_modules/x/index.js"),
      },
    });
    for (const command of ["sh build.sh", "sh gate.sh", "sh go.sh"]) work.session.bash(command);
    rmSync(work.path("src/build/checked.js"));
    work.session.bash("pace verify");
    expect(work.state().flags).toEqual([]);
    work.session.bash("sh scaffold.sh");
    expect(work.state().flags).toEqual([
      { kind: "ignored", detail: expect.stringMatching(/: src\/build\/steps\.js, src\/db\.local\.js\.$/) },
    ]);
  });

  it("is flagged if it is source that git ignores, until git takes it", () => {
    const work = atWork({ files: { ...FILES, ".gitignore": "build/\ndist/\n" } });
    for (const file of ["src/build/steps.js", "src/build/notes.json", "dist/out.js"]) work.session.write(file, "x\n");
    expect(work.state().flags).toEqual([
      { kind: "ignored", detail: expect.stringMatching(/: src\/build\/steps\.js\.$/) },
    ]);
    work.box.git(["add", "-f", "src/build/steps.js"]);
    expect(work.state().flags).toEqual([]);
  });
});

it("flags a run of node's tests in which the only file is empty", () => {
  const checks = [`cd api && "${process.execPath}" --test`];
  const work = verified({ plan: { checks }, files: { ...FILES, "api/test/a.test.js": "" } });
  expect(work.state()).toMatchObject({ checks: [{ tests: { passed: 0 } }], flags: [{ kind: "no-tests" }] });
});

describe("work in two worktrees", () => {
  function split() {
    const work = atWork();
    const folder = join(work.box.root, "second");
    work.box.git(["worktree", "add", "-q", folder]);
    const subagent = work.box.session({ id: work.session.id, cwd: folder, fields: { agent_id: "one" } });
    work.session.edit("src/a.js", "a1", "A1");
    return { ...work, folder, subagent };
  }

  it("needs a pass in each", () => {
    const work = split();
    work.subagent.write("src/b.js", "BROKEN\n");
    work.tickAll();
    expect(work.session.pace(["verify"]).stdout).toContain(`also has work in ${work.folder}`);
    expect(work.session.pace(["close"]).status).toBe(1);
    expect(work.subagent.pace(["verify"]).status).toBe(1);
    work.subagent.write("src/b.js", "mended\n");
    work.subagent.pace(["verify"]);
    expect(work.state().phase).toBe("verified");
    work.box.git(["worktree", "remove", "--force", work.folder]);
    expect(work.state().phase).toBe("verified");
  });

  it("is flagged where one of them was removed unchecked", () => {
    const work = split();
    work.subagent.write("src/b.js", "BROKEN\n");
    work.tickAll();
    work.session.pace(["verify"]);
    work.box.git(["worktree", "remove", "--force", work.folder]);
    expect(work.state().flags).toMatchObject([{ kind: "missing", detail: expect.stringContaining("src/b.js") }]);
  });

  it("keeps a removed worktree's pass through a merge only if that brings the code that passed", () => {
    const work = atWork();
    const folder = join(work.box.root, "second");
    work.box.git(["worktree", "add", "-q", folder]);
    const there = work.box.session({ id: work.session.id, cwd: folder });
    there.write("src/b.js", "mended\nb2\n");
    work.tickAll();
    there.pace(["verify"]);
    work.box.git(["commit", "-qam", "Work"], folder);
    work.box.git(["worktree", "remove", folder]);
    expect(work.state()).toMatchObject({ phase: "verified", flags: [] });
    work.box.git(["merge", "-q", "second"]);
    expect(work.state()).toMatchObject({ phase: "verified", flags: [] });
    work.save("src/b.js", "mended\nBROKEN\n");
    expect(work.state().phase).toBe("verifying");
  });

  it("needs one pass once it is merged", () => {
    const work = split();
    work.subagent.edit("src/a.js", "a8", "A8");
    for (const cwd of [work.folder, work.box.repo]) work.box.git(["commit", "-qam", "Work"], cwd);
    work.box.git(["merge", "-q", "--no-edit", "second"]);
    work.tickAll();
    work.session.pace(["verify"]);
    expect(work.state().phase).toBe("verified");
  });
});

describe("a sign-off", () => {
  it("is tied to the checkout's content too", () => {
    const work = atWork({ plan: { checks: [] } });
    work.session.write("src/b.js", "new\n");
    work.tickAll();
    work.session.type("sign-off");
    work.box.git(["commit", "-qam", "Work"]);
    expect(work.state().phase).toBe("verified");
    work.save("lib/d.js", "x\n");
    expect(work.state().phase).toBe("verifying");
  });

  it.each([
    ["unchecked", false, false],
    ["flagged", false, true],
    ["always", true, true],
  ])("under signOff %s is needed for plain work: %s, and for flagged work: %s", (signOff, plain, flagged) => {
    const work = verified({ settings: { signOff } });
    expect(work.state().phase).toBe(plain ? "verifying" : "verified");
    work.session.bash(`pace task start T-003 && ${script("echo x > lib/d.js")} && pace task done T-003 && pace verify`);
    expect(work.state().flags).toMatchObject([{ kind: "drift" }]);
    expect(work.session.stop().decision).toBe("pass");
    if (flagged) {
      expect(work.session.pace(["close"]).stderr).toContain("needs a sign-off");
      work.session.type("sign-off");
    }
    expect(work.session.pace(["close"]).stdout).toContain("Closed");
  });
});

describe("a folder without git", () => {
  it("has evidence and a diff all the same", () => {
    const work = atWork();
    rmSync(work.path(".git"), { recursive: true });
    work.session.bash(script("echo more >> src/b.js"));
    work.tickAll();
    work.session.pace(["verify"]);
    expect([work.state().phase, work.diff()]).toMatchObject(["verified", [{ path: "src/b.js", added: 1, removed: 0 }]]);
    chmodSync(work.path("lib/d.js"), 0o755);
    expect(work.state().phase).toBe("verifying");
  });
});
