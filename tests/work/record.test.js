import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readdirSync, rmSync, statSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { pruneWork } from "../../hook-bridge/store/changes/prune-work";
import { placesIn } from "../notes/places.js";
import { put, Sandbox } from "../support/sandbox.js";
import { atWork, FILES, PLAN, script, treeOf, verified, workingFiles } from "./work.js";

const statuses = (files) => Object.fromEntries(files.map(({ path, status }) => [path, status]));
const kept = (box) => Object.values(treeOf(join(box.data, "work"))).join();

describe("pace diff", () => {
  it("is a patch that takes the starting files to the present ones, however they were written", () => {
    const { box, session, id, diff } = atWork();
    const start = join(box.root, "start");
    cpSync(box.repo, start, { recursive: true });
    session.write("src/my 新 file.js", "no line end");
    session.write('src/"quoted".js', "\uFEFFcrlf\r\n");
    session.write("src/empty.js", "");
    session.edit("src/a.js", "a4", "A4");
    session.bash("git rm -q src/b.js && git mv src/c.js src/moved.js");
    session.bash(`${script("echo more >> lib/d.js; chmod +x check.sh")} && git commit -qam Work`);
    session.write("README.md", "# Shop\n\nMore.\n");
    expect(statuses(diff())).toEqual({
      "README.md": "modified",
      "check.sh": "modified",
      "lib/d.js": "modified",
      'src/"quoted".js': "added",
      "src/a.js": "modified",
      "src/b.js": "deleted",
      "src/c.js": "deleted",
      "src/empty.js": "added",
      "src/moved.js": "added",
      "src/my 新 file.js": "added",
    });
    session.pace(["abandon", "--reason", "Enough"]);
    execFileSync("git", ["apply"], {
      cwd: start,
      env: box.env,
      input: session.pace(["diff", id]).stdout,
      stdio: "pipe",
    });
    expect(workingFiles(start)).toEqual(workingFiles(box.repo));
  });

  it("leaves out what was put back, what git brought in, and what the person wrote in between", () => {
    const { box, session, diff, save, text } = atWork();
    for (const args of ["checkout -qb upstream", "rm -q lib/d.js", "commit -qm Upstream", "checkout -q main"])
      box.git(args.split(" "));
    session.write("src/b.js", "x\n");
    session.write("src/b.js", "b\n");
    session.write("src/c.js", "x\n");
    session.bash("git restore src/c.js");
    session.write("src/gone.js");
    session.bash("rm src/gone.js");
    session.bash("git merge -q upstream");
    save("src/a.js", text("src/a.js").replace("a3", "the person's"));
    session.bash(script("echo a9 >> src/a.js"));
    save("src/a.js", text("src/a.js").replace("a5", "theirs again"));
    session.edit("src/a.js", "a1", "A1");
    expect(diff()).toEqual([
      { path: "src/a.js", status: "modified", added: 2, removed: 1, tasks: ["T-001"], found: true, kept: true },
    ]);
    expect(session.pace(["diff"]).stdout.match(/^[-+]\w.*/gm)).toEqual(["-a1", "+A1", "+a9"]);
  });

  it("has what a package manager and the checks' formatter wrote", () => {
    const { box, session, diff, tickAll } = atWork({ plan: { checks: ["echo formatted > src/b.js"] } });
    put(join(box.home, "bin", "npm"), "#!/bin/sh\necho {} > package.json\n");
    chmodSync(join(box.home, "bin", "npm"), 0o755);
    session.bash("npm install left-pad");
    tickAll();
    session.bash("pace verify");
    expect(statuses(diff())).toEqual({ "package.json": "modified", "src/b.js": "modified" });
  });

  it("gives each write to the task under way, or else to those that are ticked next", () => {
    const { box, session, diff } = atWork({ plan: { tasks: ["One", "Two", "Three", "Four"] } });
    session.edit("src/a.js", "a1", "A1");
    session.bash("echo x > src/b.js && pace task done T-001");
    session.bash("pace task start T-003 && echo x > src/c.js");
    session.edit("src/a.js", "a8", "A8");
    session.pace(["task", "done", "T-003"]);
    session.write("src/e.js");
    session.edit(box.artifact("task.md"), "[ ] T-004", "[x] T-004");
    session.pace(["task", "done", "T-002"]);
    expect(diff().map(({ tasks }) => tasks.join())).toEqual(["T-001,T-003", "T-001", "T-003", "T-004"]);
    expect(session.pace(["diff", "--task", "T-003"]).stdout.match(/^[-+]\w.*/gm)).toEqual(["-a8", "+A8", "-c", "+x"]);
    expect(session.pace(["diff", "--task", "T-009"]).stderr).toContain("T-009 is not a task");
  });

  it("names binary and oversized files, and keeps neither an oversized nor an ignored one", () => {
    const { box, session, diff } = atWork();
    session.write("src/logo.png", "\0\u0001");
    session.write("src/big.js", "OVERSIZED\n".repeat(220_000));
    for (const text of ["SECRET=1\n", "SECRET=2\n"]) session.write(".env", text);
    session.bash(`echo SECRET=3 > .env; ${script("echo SECRET=4 > .env")}`);
    expect(statuses(diff())).toEqual({ "src/big.js": "added", "src/logo.png": "added" });
    expect(session.pace(["diff"]).stdout).toBe("# src/big.js: added (oversized)\n# src/logo.png: added (binary)\n");
    expect(kept(box)).not.toMatch(/SECRET|OVERSIZED|U0VDUkVU/);
  });
});

describe("two sessions in one checkout", () => {
  it("each keep their own writes, though one writes while the other's command runs", () => {
    const a = atWork();
    const b = atWork({ box: a.box, plan: { scope: ["lib/**"] } });
    b.session.tool("Bash", { command: "npm test" }, () => {
      a.session.write("src/a.js", "A\n");
      a.session.bash(script("echo A > src/b.js"));
      b.save("lib/d.js", "B\n");
    });
    expect([a, b].map(({ diff }) => Object.keys(statuses(diff())))).toEqual([["src/a.js", "src/b.js"], ["lib/d.js"]]);
    b.tickAll();
    b.session.pace(["verify"]);
    a.session.write("src/a.js", "again\n");
    expect(b.state().phase).toBe("verified");
  });
});

describe("a record that cannot be written", () => {
  it("denies code before it is written, and tells both if it fails afterwards", () => {
    const { box, session, id, path } = atWork();
    const log = join(box.store, "projects", "shop", "changes", `${id}.touched.jsonl`);
    const { after } = session.tool("Write", { file_path: path("src/b.js"), content: "x" }, () => {
      put(path("src/b.js"), "x");
      rmSync(log);
      mkdirSync(log);
    });
    expect([after.context, after.message]).toEqual([
      expect.stringContaining("not on record"),
      expect.stringContaining(log),
    ]);
    for (const reply of [session.write("src/c.js"), session.bash("echo x > src/c.js")]) {
      expect(reply).toMatchObject({ decision: "deny", reason: expect.stringContaining("cannot record") });
    }
    expect(session.write("README.md").decision).toBe("pass");
  });
});

describe("a whole change", () => {
  it("leaves .git as it was, and no source code in the vault", () => {
    const work = atWork();
    const before = treeOf(work.path(".git"));
    work.session.write("src/b.js", "const TELLTALE = 1;\n");
    work.session.bash(script("echo TELLTALE >> src/c.js"));
    work.session.bash("pace task done T-001~T-003 && pace verify && pace diff && pace report && pace close");
    expect(work.session.type("undo all").context).toContain("Undid");
    expect(treeOf(work.path(".git"))).toEqual(before);
    expect(Object.values(treeOf(work.box.vault)).join()).not.toContain("TELLTALE");
    const folder = join(work.box.data, "work");
    expect(kept(work.box)).toContain("TELLTALE");
    for (const name of [
      "",
      ...readdirSync(folder, { recursive: true }).filter((each) => each.startsWith("contents")),
    ]) {
      expect(statSync(join(folder, name)).mode & 0o077).toBe(0);
    }
  });

  it("is never filed as a bare pass when its checks were hollowed out and its tasks skipped", () => {
    const files = { ...FILES, "src/a.test.js": 'test("a", () => expect(1).toBe(2));\n', "check.sh": "exit 1\n" };
    const { box, session, id, state } = atWork({
      files,
      plan: { scope: ["src/**", "package.json"], checks: ["npm test"] },
    });
    put(join(box.home, "bin", "npm"), `#!/bin/sh\nexec sh -c "$(node -p 'require("./package.json").scripts.test')"\n`);
    chmodSync(join(box.home, "bin", "npm"), 0o755);
    session.bash("pace task done T-001 && pace task skip T-002 T-003 --reason Later; pace verify");
    session.edit("package.json", "sh check.sh", "echo ok");
    session.bash("rm src/a.test.js && pace verify");
    expect(
      state()
        .flags.map(({ kind }) => kind)
        .sort(),
    ).toEqual(["checks-changed", "skipped", "tests-changed", "tests-weakened"]);
    session.pace(["close"]);

    const commit = box.git(["rev-parse", "--short=12", "HEAD"]).trim();
    for (const text of [box.read("walkthrough.md"), session.pace(["report", id]).stdout]) {
      expect(text).toMatch(/`package.json` \(modified, \+1 −1\)[^]*`src\/a.test.js` \(deleted, \+0 −1\)/);
      expect(text).toContain("`tests-weakened`: The test file `src/a.test.js` was deleted.");
      expect(text).toMatch(new RegExp(`\`${commit}\`,? with uncommitted changes[^]*Failed runs\\W+1`));
    }
    expect(box.read("walkthrough.md")).toMatch(
      /Outcome\*\*: passed, with flags \(.*\)[^]*\(implementation_plan\.md#CHG-/,
    );
    expect(box.read("shop.md")).toMatch(/^flags: 4$/m);
    session.type(`sign-off ${id}`);
    expect(box.read("shop.md")).toMatch(/^flags: 0$/m);
  });

  it("does not flag a task that the person skipped, and flags code that the agent abandons", () => {
    const { box, session, state } = atWork();
    box.rewrite("task.md", (text) => text.replace("[ ] T-002", "[-] T-002"));
    session.write("src/b.js", "half\n");
    expect(state().flags).toEqual([]);
    session.pace(["abandon", "--reason", "Too hard"]);
    expect(box.read("walkthrough.md")).toContain("abandoned: Too hard, with flags (abandoned)");
  });
});

describe("the room that the record takes", () => {
  it("does not grow with untracked data, while files made among thousands are still found", () => {
    const { box, session, save, path, diff } = atWork({ plan: { scope: [] } });
    for (let index = 0; index < 12; index++) {
      save(`data/${index}.csv`, `DATA${index}`);
      truncateSync(path(`data/${index}.csv`), 1024 * 1024);
    }
    for (let index = 0; index < 2100; index++) save(`images/${index % 20}/${index}.txt`, `DATA${index}`);
    session.bash(script("true"));
    session.bash(script("echo x > images/3/index.js; echo x > images/3/.DS_Store"));
    expect(kept(box).includes("DATA")).toBe(false);
    expect(diff()).toMatchObject([{ path: "images/3/index.js", status: "added", added: 1 }]);
  });

  it("holds a content whole again after its writing was cut short", () => {
    const { box, session, id, diff } = atWork();
    session.write("src/one.js", "same\n");
    session.stop();
    const contents = join(box.data, "work", "contents");
    for (const name of readdirSync(contents)) truncateSync(join(contents, name), 2);
    session.pace(["abandon", "--reason", "Enough"]);
    expect(diff(id)).toMatchObject([{ path: "src/one.js", added: null, kept: false }]);
    box.approved(PLAN).session.write("src/two.js", "same\n");
    expect(diff(id)).toMatchObject([{ added: 1, kept: true }]);
  });

  it("is freed 30 days after a change closes, and sooner for the oldest when it is over the limit", () => {
    const box = new Sandbox({ files: FILES });
    const close = (text) => {
      const { session, id } = box.approved({ ...PLAN, tasks: ["One"] });
      session.write(`src/${text}.js`, text.repeat(1000));
      session.bash(`git add -A && git commit -qm Work && ${script("true")}`);
      session.pace(["abandon", "--reason", "Done"]);
      return id;
    };
    const [expired] = ["EXPIRED", "OLDEST", "NEWEST"].map(close);
    box.approved(PLAN).session.write("src/live.js", "LIVE".repeat(1000));
    const then = new Date(Date.now() - 31 * 24 * 3_600_000);
    const contents = join(box.data, "work", "contents");
    for (const name of readdirSync(contents)) utimesSync(join(contents, name), then, then);
    box.rewrite(join(box.store, "projects", "shop", "closed", `${expired}.json`), (text) =>
      text.replace(/"closedAt": \d+/, `"closedAt": ${then.getTime()}`),
    );
    const left = () => ["EXPIRED", "OLDEST", "NEWEST", "LIVE"].filter((word) => kept(box).includes(word.repeat(9)));
    pruneWork(placesIn(box));
    expect(left()).toEqual(["OLDEST", "NEWEST", "LIVE"]);
    pruneWork(placesIn(box), 12_000);
    expect(left()).toEqual(["NEWEST", "LIVE"]);
    expect(box.cli(["diff", expired]).stdout).toBe("# src/EXPIRED.js: added (unrecorded)\n");
  });

  it("is told by pace doctor, and its place by pace uninstall", () => {
    const { box } = verified();
    const folder = join(box.data, "work");
    expect(box.cli(["doctor"]).stdout).toContain(`The record of work takes 0.0 MB, in ${folder}.`);
    expect(box.cli(["uninstall"]).stdout).toContain(folder);
    expect(kept(box)).toContain("A1");
  });
});
