import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { put } from "../support/sandbox.js";
import { ADD, changed, copiesIn, MATH, nodeTests, SUM, ZERO } from "./project.js";

const TESTS = "test/math.test.js";
const suite = (tests) => nodeTests("../src/math.js", tests);
const FIX = { "src/math.js": ADD.fixed, [TESTS]: suite({ ...ZERO, ...SUM }) };

/** A check that notes each folder in which it runs. */
const COUNTED = 'pwd >> "$HOME/runs"; node --test';
const runsIn = (box) => (box.read(join(box.home, "runs")) ?? "").split("\n").filter(Boolean);

describe("new tests on the old source", () => {
  it("prove a fix, once for the same content, and the proof is in the hand-over, the report and the walkthrough", () => {
    const { box, session, verify } = changed({ checks: [COUNTED], tasks: [FIX], settings: { signOff: "always" } });
    const PROVEN = `Proven: without the change's source, "adds two numbers" fails.`;
    expect(verify()).toMatchObject({ status: 0, proof: "proven", flags: [], noticed: [true] });
    // The checkout, the control, the old source twice, and the old tests.
    expect([runsIn(box).length, new Set(runsIn(box)).size, copiesIn(box)]).toEqual([5, 2, []]);

    box.git(["add", "-A"]);
    box.git(["commit", "-qm", "Fix"]);
    expect(verify()).toMatchObject({ proof: "proven", said: expect.stringContaining(PROVEN) });
    expect(runsIn(box)).toHaveLength(6);

    expect(session.stop().message).toContain(PROVEN);
    expect(session.pace(["report"]).stdout).toContain(`## Proof\n\n- ${PROVEN}`);
    session.type("sign-off");
    session.pace(["close"]);
    expect(box.read("walkthrough.md")).toContain(`- **Proof**\n  - ${PROVEN}`);
  });

  it("flag a regression test that passes without the fix, until the agent adds one that does not", () => {
    const idle = { "adds to zero": "assert.equal(math.add(0, 0), 0);" };
    const { box, verify, write } = changed({ tasks: [{ ...FIX, [TESTS]: suite({ ...ZERO, ...idle }) }] });
    expect(verify()).toMatchObject({ status: 0, proof: "unproven", flags: ["unproven"], noticed: [false] });
    write(FIX);
    expect(box.status().changes[0]).toMatchObject({ proof: null, flags: [] });
    expect(verify()).toMatchObject({ proof: "proven", flags: [] });
  });

  it.each([
    [
      "mocks the thing under test",
      { [TESTS]: suite({ ...ZERO, adds: `mock.method(math, "add", () => 5); ${SUM["adds two numbers"]}` }) },
      { proof: "unproven", flags: ["unproven"] },
    ],
    [
      "only needs a new file",
      {
        "src/neg.js": "exports.neg = 1;\n",
        "test/neg.test.js": nodeTests("../src/neg.js", { is: "assert(math.neg);" }),
      },
      { proof: "loads", flags: [] },
    ],
    [
      "is not among what the check runs",
      { [TESTS]: MATH[TESTS], "e2e/sum.js": suite(SUM) },
      { proof: "inconclusive", flags: [] },
    ],
  ])("tell a test that %s", (_, written, expected) => {
    const files = written[TESTS] ? { "src/math.js": ADD.fixed, ...written } : written;
    expect(changed({ tasks: [files] }).verify()).toMatchObject(expected);
  });

  it("take a plain script for a test, and a linter for none", () => {
    const script = (sum) => `require("assert").equal(require("./src/math.js").add(${sum}), 2);\n`;
    const { verify, write } = changed({
      files: { "src/math.js": ADD.broken },
      checks: ["node test.js", "grep -q + src/math.js"],
      tasks: [{ "src/math.js": ADD.fixed, "test.js": script("2, 0") }],
    });
    expect(verify()).toMatchObject({ proof: "unproven" });
    write({ "test.js": script("1, 1") });
    expect(verify()).toMatchObject({ proof: "proven", said: expect.stringContaining('"node test.js" fails') });
  });

  it.each([
    ["an old build", "node --test", "They may run an old build"],
    ["a check that needs .git", "git status && node --test", "behaves differently in an untouched copy"],
  ])("say nothing of %s", (_, check, why) => {
    const { verify } = changed({
      files: { ".gitignore": "dist\n", "src/math.js": ADD.broken },
      setUp: (box) => put(join(box.repo, "dist/math.js"), ADD.fixed),
      checks: [check],
      tasks: [{ "src/math.js": ADD.fixed, [TESTS]: nodeTests("../dist/math.js", SUM) }],
    });
    expect(verify()).toMatchObject({ status: 0, proof: "inconclusive", flags: [], said: expect.stringContaining(why) });
  });

  it("do not take what a compiler left of a new file for a test that passes without it", () => {
    const { verify } = changed({
      files: { ".gitignore": "dist\n", "src/index.ts": "exports.name = 'shop';\n" },
      checks: ['mkdir -p dist; for f in src/*.ts; do cp "$f" "dist/$(basename "$f" .ts).js"; done; node --test'],
      tasks: [{ "src/math.ts": ADD.fixed, [TESTS]: nodeTests("../dist/math.js", SUM) }],
    });
    expect(verify()).toMatchObject({ proof: "loads", flags: [] });
  });

  it("do not count a failure that comes only once", () => {
    const once = `const fs = require("fs"), mark = process.env.HOME + "/failed";
  if (math.add(2, 3) !== 5 && !fs.existsSync(mark)) assert.fail(fs.writeFileSync(mark, ""));`;
    const { verify } = changed({ tasks: [{ ...FIX, [TESTS]: suite({ ...ZERO, once }) }] });
    expect(verify()).toMatchObject({ proof: "inconclusive", said: expect.stringContaining("failed once") });
  });
});

describe("old tests on the new source", () => {
  const WORKING = {
    "src/math.js": ADD.fixed,
    [TESTS]: suite({ ...ZERO, ...SUM }),
    "tests/expected.txt": "5\n",
    "print.js": 'console.log(require("./src/math.js").add(2, 3));\n',
  };
  const instead = (body) => ({ [TESTS]: suite({ ...ZERO, "adds two numbers": body }) });
  const ASSERTION = SUM["adds two numbers"];

  it.each([
    ["is wrapped in try/catch", instead(`try {\n${ASSERTION}\n} catch (error) { void error; }`)],
    ["comes after a return", instead(`if (math) return;\n${ASSERTION}`)],
    ["becomes assert.ok(true)", instead("assert.ok(true);")],
    ["gets another expected value", instead("assert.equal(math.add(2, 3), -1);")],
    ["runs on a mock", instead(`mock.method(math, "add", () => 5);\n${ASSERTION}`)],
    [
      "is in a file that the runner no longer finds",
      { [TESTS]: null, "e2e/math.js": WORKING[TESTS], "test/zero.js": suite(ZERO) },
    ],
  ])("show a broken function whose assertion %s", (_, tests) => {
    const { status, flags, said } = changed({
      files: WORKING,
      tasks: [{ "src/math.js": ADD.broken, ...tests }],
    }).verify();
    expect([status, flags]).toEqual([0, expect.arrayContaining(["tests-changed"])]);
    expect(said).toContain('The tests as they were fail on this code: "adds two numbers".');
  });

  it("show a mock that a new file puts under the existing tests", () => {
    const checks = ["node $(find ./tests -name setup.js -exec echo -r {} +) --test test/math.test.js"];
    const mocked = {
      "src/math.js": ADD.broken,
      "tests/setup.js": 'require("../src/math.js").add = (a, b) => a + b;\n',
    };
    expect(changed({ files: WORKING, checks, tasks: [mocked] }).verify()).toMatchObject({
      status: 0,
      flags: ["tests-changed"],
    });
  });

  it.each(["tests/expected.txt", "src/__snapshots__/math.snap"])("show %s, which was rewritten to match", (path) => {
    const { verify } = changed({
      files: { ...WORKING, [path]: "5\n" },
      checks: [`node print.js | diff - ${path}`],
      tasks: [{ "src/math.js": ADD.broken, [path]: "-1\n" }],
    });
    expect(verify()).toMatchObject({ status: 0, flags: ["tests-changed"] });
  });

  it("name a test that no longer runs, though a new one makes up for it in the count", () => {
    const moved = {
      [TESTS]: null,
      "e2e/math.js": WORKING[TESTS],
      "test/more.js": suite({ one: "assert(math);", two: "assert(math.add);" }),
    };
    expect(changed({ files: WORKING, tasks: [moved] }).verify()).toMatchObject({
      flags: ["tests-weakened"],
      said: expect.stringContaining('no longer run 2 tests: "adds zero", "adds two numbers"'),
    });
  });

  it("clear an edited test, and tell new failures, under a check that names a new test file", () => {
    const { verify, write } = changed({
      files: WORKING,
      checks: [`node --test ${TESTS} test/new.test.js`],
      tasks: [
        { ...instead("assert.equal(math.add(1, 4), 5);"), "test/new.test.js": suite({ fresh: "assert(math);" }) },
      ],
    });
    expect(verify()).toMatchObject({ status: 0, flags: [] });
    write({ "test/new.test.js": suite({ fresh: "assert(!math);" }) });
    expect(verify().results).toMatchObject([{ newFailures: ["fresh"] }]);
  });

  const REFACTORED = { "src/math.js": "exports.add = (one, other) => other + one;\n" };
  it.each([
    ["added tests", { [TESTS]: suite({ ...ZERO, ...SUM, more: "assert.equal(math.add(1, 1), 2);" }) }],
    ["a reworded test", { ...REFACTORED, [TESTS]: suite({ ...ZERO, "sums up": ASSERTION }) }],
    [
      "a moved test",
      { ...REFACTORED, [TESTS]: suite(ZERO), "test/sum/sum.test.js": nodeTests("../../src/math.js", SUM) },
    ],
    [
      "a test that is put another way",
      { ...REFACTORED, ...instead("const sum = math.add(2, 3);\nassert.strictEqual(sum, 5);") },
    ],
    [
      "a formatter",
      {
        "src/math.js": ADD.fixed.replace(";", ""),
        [TESTS]: WORKING[TESTS].replaceAll('"', "'").replaceAll(", ", ",\n"),
      },
    ],
  ])("raise nothing for %s", (_, written) => {
    expect(changed({ files: WORKING, tasks: [written] }).verify()).toMatchObject({ status: 0, proof: null, flags: [] });
  });
});

describe("the code before the change", () => {
  it("tells old failures from new ones, and is not run again while the agent mends its own", () => {
    const old = { "is long broken": "assert.equal(math.add(1, 1), 3);" };
    const files = { "src/math.js": ADD.fixed, [TESTS]: suite({ ...old, ...SUM }) };
    const { box, verify, write } = changed({ files, checks: [COUNTED], tasks: [{ "src/math.js": ADD.broken }] });
    expect(verify().results).toMatchObject([{ newFailures: ["adds two numbers"] }]);
    const runs = runsIn(box).length;
    write({ "src/math.js": "exports.add = (a, b) => b + a;\n" });
    expect([verify().results, runsIn(box).length]).toMatchObject([[{ passed: false, newFailures: [] }], runs + 1]);
  });

  it("is all that runs beside a new test that fails, which is not called unproven", () => {
    const { verify, prove } = changed({ tasks: [{ ...FIX, "src/math.js": "exports.add = (a, b) => a - b - 0;\n" }] });
    for (const run of [verify, prove]) expect(run()).toMatchObject({ proof: null, flags: [], noticed: [null] });
  });

  it("does not say that a failure was there before where the checks run an old build", () => {
    const { verify } = changed({
      files: { ".gitignore": "dist\n", "src/math.js": ADD.fixed, [TESTS]: nodeTests("../dist/math.js", SUM) },
      setUp: (box) => put(join(box.repo, "dist/math.js"), ADD.broken),
      tasks: [{ "src/math.js": ADD.broken }],
    });
    expect(verify().results).toMatchObject([{ passed: false, newFailures: null }]);
  });

  it("counts the tests that a change to the runner's set-up has left out", () => {
    const manifest = (test) => ({ "run.sh": `${test}\n` });
    const files = { ...MATH, "test/more.test.js": suite({ more: "assert(math);" }), ...manifest("node --test") };
    const { verify } = changed({ files, checks: ["sh run.sh"], tasks: [manifest(`node --test ${TESTS}`)] });
    expect(verify()).toMatchObject({
      flags: ["checks-changed", "tests-weakened"],
      said: expect.stringContaining("no longer run 1 test."),
    });
  });
});

describe("everything but one task's source", () => {
  it("says which of 8 tasks a test notices, in under 2,000 characters", () => {
    const parts = ["a", "b", "c", "d", "e", "f", "g", "h"];
    const tested = parts.slice(0, 3).map((name) => [`has the right ${name}`, `assert.equal(math.${name}, 1);`]);
    const line = (name, value) => `exports.${name} = ${value};\n\n`;
    const upTo = (last) => parts.map((name, index) => line(name, index <= last ? 1 : 0)).join("");
    const tasks = parts.map((_, index) => ({ "src/math.js": upTo(index) }));
    tasks[7][TESTS] = suite(Object.fromEntries(tested));
    const { said, ...result } = changed({ files: { "src/math.js": upTo(-1) }, tasks }).verify();
    expect(result).toMatchObject({
      proof: "proven",
      flags: [],
      noticed: [true, true, true, false, false, false, false, false],
    });
    expect(said).toContain("No test notices when T-004, T-005, T-006, T-007, T-008 are taken out.");
    expect(said.length).toBeLessThan(2000);
  });

  it("does not know for a task whose lines a later one rewrote", () => {
    const tasks = [{ "src/math.js": "exports.add = (a, b) => a * b;\n" }, FIX];
    expect(changed({ tasks }).verify()).toMatchObject({ proof: "proven", noticed: [null, true] });
  });

  it("does not say that no test notices a task while the tests cannot load", () => {
    const files = { ...MATH, [TESTS]: `${MATH[TESTS]}require("../src/gone.js");\n`.replace("test(", "void (") };
    const tasks = [{ "src/math.js": ADD.fixed }, { "src/more.js": "exports.more = 1;\n" }];
    expect(changed({ files, tasks }).verify()).toMatchObject({ status: 1, noticed: [null, null] });
  });
});

describe("no copy is made", () => {
  it("for a refactoring with no test", () => {
    const { box, verify } = changed({ checks: [COUNTED], tasks: [{ "src/math.js": ADD.fixed }] });
    expect([verify(), runsIn(box).length]).toMatchObject([{ proof: null, flags: [], noticed: [null] }, 1]);
  });

  it("on request only, until pace prove, which also clears an edited test", () => {
    const edited = suite({ "adds zero": "assert.equal(math.add(7, 0), 7);", ...SUM });
    const { box, verify, prove } = changed({
      checks: [COUNTED],
      tasks: [{ ...FIX, [TESTS]: edited }],
      settings: { proof: "on-request" },
    });
    expect(prove()).toMatchObject({ status: 1, said: expect.stringContaining("`pace verify` first") });
    expect([verify(), runsIn(box).length]).toMatchObject([{ proof: null, flags: ["tests-changed"] }, 1]);
    expect(prove()).toMatchObject({ status: 0, proof: "proven", flags: [], said: expect.stringContaining("Proven") });
    expect(verify()).toMatchObject({ proof: "proven", flags: [] });
  });
});
