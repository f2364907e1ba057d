import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { addFile, patchOf, ScriptedCodex } from "../support/scripted-codex.js";
import { atWork, begin, FILES, PLAN, script, setClock, verified } from "./work.js";

const found = (files) => files.filter((file) => file.found).map(({ path }) => path);

describe("code that git takes from another commit", () => {
  function withHistory(box = new Sandbox({ files: FILES })) {
    writeFileSync(`${box.repo}/src/b.js`, "later\n");
    box.git(["commit", "-qam", "Later"]);
    return box;
  }

  it("needs a plan, and a revert or a cherry-pick the person's word", () => {
    const session = withHistory().session();
    const answers = {
      "git checkout HEAD~1 -- src/b.js": "deny",
      "git checkout HEAD~1 src": "deny",
      "git restore --source=HEAD~1 .": "deny",
      "git restore -s main~1 'src/*.js'": "deny",
      "git revert --no-edit HEAD": "ask",
      "git -C src cherry-pick main": "ask",
      "git checkout HEAD -- src/b.js": "pass",
      "git checkout src/a.js src/b.js": "pass",
      "git checkout -b topic main": "pass",
      "git checkout HEAD~1 -- README.md": "pass",
      "git restore --staged --source=HEAD~1 src/b.js": "pass",
      "git cherry-pick --abort": "pass",
    };
    const answerTo = (command) => session.fire("PreToolUse", { tool_name: "Bash", tool_input: { command } }).decision;
    expect(Object.fromEntries(Object.keys(answers).map((command) => [command, answerTo(command)]))).toEqual(answers);
  });

  it.each(["git checkout HEAD~1 -- src/b.js", "git checkout HEAD~1 -- src", "git revert --no-edit HEAD"])(
    "is the agent's own under a plan: %s",
    (command) => {
      const { session, diff, lines } = atWork({ box: withHistory() });
      expect(session.bash(command).decision).toBe("pass");
      expect([lines(), found(diff())]).toEqual([["-later", "+b"], []]);
    },
  );
});

describe("what a program writes while the gate is closed", () => {
  it.each(["before", "after"])("joins the plan that is submitted %s it, and is flagged", (order) => {
    const box = new Sandbox({ files: { ...FILES, "src/a.test.js": 'test("a", () => expect(1).toBe(2));\n' } });
    const early = order === "before" ? box.planned(PLAN) : undefined;
    const session = early?.session ?? box.session();
    expect(session.write("src/a.test.js", "").decision).toBe("deny");
    expect(session.bash(script("rm src/a.test.js")).after.context).toContain("gate was closed");
    session.stop();
    const { id } = early ?? box.planned(PLAN, { id: session.id });
    expect(session.pace(["diff", id]).stdout).toContain("deleted file mode");
    session.type(`approve ${id}`);
    expect(box.status().changes[0].flags.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["tests-weakened", "unplanned"]),
    );
  });
});

describe("a script's write is in the diff", () => {
  it("when it runs in the background, and what the person saves once that has ended is not", () => {
    const { session, save, diff, others } = atWork();
    begin(session, "node watch.js")({ tool_response: { backgroundTaskId: "b1" } });
    save("src/b.js", "built\n");
    session.edit("src/b.js", "built", "built\nown");
    session.stop({ background_tasks: [{ status: "running" }] });
    save("src/c.js", "built\n");
    session.stop();
    save("lib/d.js", "mine\n");
    expect([found(diff()), diff()[0], others()]).toMatchObject([["src/b.js", "src/c.js"], { added: 2 }, ["lib/d.js"]]);
  });

  it("when the command leaves it running", () => {
    const { session, save, diff } = atWork();
    begin(session, "nohup node build.js > /dev/null 2>&1 &")();
    save("src/b.js", "built\n");
    expect(found(diff())).toEqual(["src/b.js"]);
  });

  it.each([
    ["a new branch", "git checkout -qb old && echo x > lib/d.js && git commit -qam Old", "git checkout -qb f main"],
    ["the pop of a stash", "echo mine >> src/a.js && git stash -q", "git stash pop -q"],
    [
      "a pull over edits",
      "git checkout -qb up && sed -i s/a4/up/ src/a.js && git commit -qam Up && git checkout -q main && sed -i s/a1/mine/ src/a.js",
      "git merge -q --autostash up",
    ],
  ])("beside %s", (_, prepare, command) => {
    const { session, asPerson, lines } = atWork();
    asPerson(prepare);
    session.bash(`${command} && ${script("sed -i s/a6/own/ src/a.js; echo own > lib/d.js")}`);
    expect(lines()).toEqual(["-d", "+own", "-a6", "+own"]);
  });

  it("when it is stashed or left on a branch at once, and comes back later", () => {
    const { session, asPerson, lines, others } = atWork();
    session.bash(
      `git checkout -qb f && ${script("echo one > src/c.js")} && git commit -qam One && git checkout -q main`,
    );
    session.bash(`${script("echo two > src/b.js")} && git stash -q`);
    expect(lines()).toEqual([]);
    asPerson("git checkout -q f && git stash pop -q");
    expect([lines(), others()]).toEqual([["-b", "+two", "-c", "+one"], []]);
  });

  it("when the hook after it never ran", () => {
    const { session, save, diff, others } = atWork();
    begin(session, "node generate.js");
    save("src/b.js", "made\n");
    session.fire("UserPromptSubmit", { prompt: "Go on." });
    save("src/c.js", "mine\n");
    expect([found(diff()), others()]).toEqual([["src/b.js"], ["src/c.js"]]);
  });

  it("when its session was killed, after which nothing more is that session's", () => {
    const { session, save, diff, others } = atWork();
    session.hookEnv.CLAUDE_PID = String(spawnSync("true").pid);
    begin(session, "node generate.js");
    save("src/b.js", "made\n");
    diff();
    save("src/c.js", "mine\n");
    expect([found(diff()), others()]).toEqual([["src/b.js"], ["src/c.js"]]);
  });

  it("in a folder without git, where a file that was passed over is not taken for a new one", () => {
    const box = new Sandbox({ files: { ...FILES, ".github/ci.yml": "ci\n", "build/steps.js": "one\n" } });
    rmSync(`${box.repo}/.git`, { recursive: true });
    const { session, lines, others } = atWork({ box });
    session.edit("build/steps.js", "one", "two");
    session.bash(script("echo off > .github/ci.yml"));
    expect([lines(), others()]).toEqual([["-ci", "+off", "-one", "+two"], []]);
  });

  it.each([["PreToolUse", "PostToolUse"], ["PostToolUse"]])("when the disk was full for %s", (...events) => {
    const { session, save, diff } = atWork();
    const call = { tool_name: "Bash", tool_input: { command: "node generate.js" }, tool_use_id: "one" };
    const { run } = session;
    const full = (program, args, options) =>
      run("sh", ["-c", 'ulimit -f 0; exec "$@"', "sh", program, ...args], options);
    const fire = (event) => Object.assign(session, { run: events.includes(event) ? full : run }).fire(event, call);
    fire("PreToolUse");
    save("src/b.js", "made\n");
    expect(fire("PostToolUse").message).toContain("not on record yet");
    session.run = run;
    expect(found(diff())).toEqual(["src/b.js"]);
  });

  it("when Codex does not poll it to its end, or types into it in a later turn", () => {
    const box = new Sandbox({ files: FILES });
    box.install("--agent", "codex");
    const { save, diff, others } = atWork({ box });
    const codex = new ScriptedCodex(box);
    codex.tool("apply_patch", { command: patchOf(addFile("src/e.js")) }, () => save("src/e.js", "export {};\n"));
    codex.fire("PreToolUse", { tool_name: "Bash", tool_input: { command: "bash" }, tool_use_id: "open" });
    save("src/b.js", "made\n");
    for (const event of ["Stop", "UserPromptSubmit"]) codex.fire(event);
    save("src/c.js", "typed\n");
    codex.fire("SessionEnd");
    save("lib/d.js", "mine\n");
    expect([found(diff()), others()]).toEqual([["src/b.js", "src/c.js"], ["lib/d.js"]]);
  });

  it.each([
    ["2,100 icons", (save) => Array.from({ length: 2100 }, (_, index) => save(`web/icons/${index}.svg`, "<svg/>"))],
    ["a large video", (save) => save("web/intro.mp4", "\0".repeat(11 * 1024 * 1024))],
  ])("for an untracked source file beside %s", (_, fill) => {
    const { session, save, lines, diff } = atWork();
    fill(save);
    save("web/app.js", "one\ntwo\n");
    session.bash(
      script(
        "sed -i s/two/three/ web/app.js; for f in web/icons/7.svg web/*.mp4; do [ -f $f ] && echo >> $f; done; true",
      ),
    );
    expect(lines()).toEqual(["-two", "+three"]);
    expect(diff()[1]).toMatchObject({ status: "modified", kept: false, added: null, removed: null });
  });
});

it("shows the agent's work that it stashed and the person popped", () => {
  const { session, asPerson, lines, others } = atWork();
  session.edit("src/a.js", "a1", "own");
  session.write("src/new.js", "new\n");
  session.bash("git stash -qu");
  asPerson("git stash pop -q");
  expect([lines(), others()]).toEqual([["-a1", "+own", "+new"], []]);
});

it("shows and flags a source file that is not UTF-8", () => {
  const test = Buffer.from('// caf\xe9\ntest("a", () => expect(1).toBe(2));\n', "latin1");
  const { session, state, lines, path } = atWork({ files: { ...FILES, "src/a.test.js": test } });
  session.bash(script("LC_ALL=C sed -i s/^test/test.skip/ src/a.test.js"));
  expect(lines()).toEqual([expect.stringMatching(/^-test\(/), expect.stringMatching(/^\+test\.skip/)]);
  expect(state().flags.map(({ kind }) => kind)).toContain("tests-weakened");
  session.type("undo all");
  expect(readFileSync(path("src/a.test.js"))).toEqual(test);
});

it.each([
  ["has gone back", -120_000],
  ["is ahead of the disk's", 120_000],
])("misses no edit when the clock %s", (_, offset) => {
  const { session, state, lines } = verified();
  setClock(session, offset);
  session.bash(script("true"));
  session.bash(script("echo BROKEN > src/b.js"));
  expect([lines(), state().phase]).toEqual([["-a1", "+A1", "-b", "+BROKEN"], "verifying"]);
});

it("says why where git fails, and records the write once it works again", () => {
  const { session, path, save, diff } = atWork();
  const index = readFileSync(path(".git/index"));
  const end = begin(session, "node generate.js");
  save("src/b.js", "made\n");
  save(".git/index", "damaged");
  expect(end().message).toMatch(/`git [\w-]+` failed in .*index/);
  expect(session.pace(["diff"])).toMatchObject({ status: 1, stderr: expect.stringContaining("failed in") });
  save(".git/index", index);
  expect(found(diff())).toEqual(["src/b.js"]);
});
