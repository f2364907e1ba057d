import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { waiting } from "../answers/person.js";
import { Sandbox } from "../support/sandbox.js";
import { atWork, FILES, treeOf } from "./work.js";

const NODE_TEST = `"${process.execPath}" --test t/*.test.js`;

/** Thirty tests, of which those fail whose numbers are in src/broken.js. */
const SUITE = {
  ...FILES,
  "src/broken.js": "module.exports = [];\n",
  "t/cart.test.js": `const { test } = require("node:test");
const broken = require("../src/broken.js");
for (let n = 1; n <= 30; n++) test("case " + n, () => {
  console.log("noise ".repeat(process.env.LOUD ? 2500 : 0));
  if (broken.includes(n)) throw new Error("wrong total in " + n + " at postgres://shop:hunter2@db/shop");
});
`,
};
const breaking = (numbers) => `module.exports = ${JSON.stringify(numbers)};\n`;
const vaultText = (box) => Object.values(treeOf(box.vault)).join("\n");

describe("a failing test among thirty, in 440 KB of output", () => {
  it("comes first for the model, is kept whole on this computer, and stays out of the vault", () => {
    const work = atWork({ files: SUITE, plan: { checks: ["true", `LOUD=1 ${NODE_TEST}`] } });
    work.session.write("src/broken.js", breaking([3]));
    work.session.write("lib/d.js", "outside\n");
    work.tickAll();
    expect(work.state().checks[1]).toMatchObject({ passed: null, tests: null, newFailures: null });

    expect(work.session.bash("pace verify 2>&1 | tail -n 1")).toMatchObject({
      decision: "allow",
      stdout: expect.stringContaining("Fix it"),
    });
    const { stdout, status } = work.session.pace(["verify"]);
    expect([status, stdout.length <= 6000]).toEqual([1, true]);
    expect(stdout).toMatch(/^\S+ FAILED 1 of 2 checks\.\n.* failed \(exit 1\): 29 tests passed, 1 failed/);
    expect(stdout).toMatch(/Flag \(drift\)[^]*--- case 3\n[^]*wrong total in 3 at postgres:\/\/\*\*\*@db/);
    expect(work.session.pace(["status"]).stdout).toContain("Flag (drift): Changed outside the scope: lib/d.js");
    expect(work.state().checks).toMatchObject([
      { command: "true", passed: true, tests: null, newFailures: [] },
      { passed: false, tests: { passed: 29, failed: 1, skipped: 0 } },
    ]);

    const [, log] = /The whole output: (.*)/.exec(stdout);
    expect(log.startsWith(join(work.box.config, "pace"))).toBe(true);
    expect([work.box.read(log).length > 440_000, statSync(log).mode & 0o777]).toEqual([true, 0o600]);
    expect(vaultText(work.box)).not.toMatch(/hunter2|wrong total|noise/);

    work.session.write("src/broken.js", breaking(Array.from({ length: 30 }, (_, index) => index + 1)));
    const again = work.session.pace(["verify"]).stdout;
    expect([again.length <= 6000, again.includes("--- case 30"), work.box.read(log)]).toEqual([true, true, undefined]);
  });
});

describe("a runner that runs no test", () => {
  it.each([
    ["finds none", `(cd lib && "${process.execPath}" --test)`],
    ["is told to skip them all", NODE_TEST.replace("--test", "--test --test-name-pattern=nothing")],
  ])("is flagged where it %s", (_, check) => {
    const work = atWork({ files: SUITE, plan: { checks: [check, NODE_TEST, "echo 0 tests"] } });
    work.session.edit("src/a.js", "a1", "A1");
    work.tickAll();
    expect(work.session.pace(["verify"]).stdout).toContain("Flag (no-tests)");
    expect(work.state()).toMatchObject({ phase: "verified", flags: [{ kind: "no-tests" }] });
    work.session.pace(["close"]);
    expect(work.box.read("walkthrough.md")).toMatch(/passed, with flags \(no-tests\)[^]*: 30 tests passed/);
  });
});

describe("a failed check", () => {
  it("can be handed over with a question, and one waiver accepts its flags and wakes the agent", async () => {
    const work = atWork({ files: SUITE, plan: { checks: [NODE_TEST] } });
    work.session.write("src/broken.js", breaking([3]));
    work.session.write("lib/d.js", "outside\n");
    work.tickAll();
    work.session.pace(["verify"]);
    const { reason } = work.session.stop();
    expect([reason.includes("waives it"), reason.includes("task block")]).toEqual([true, false]);
    expect(work.session.stop({ last_assistant_message: "Will you waive it?" })).toMatchObject({
      decision: "pass",
      message: expect.stringMatching(/29 tests passed, 1 failed[^]*case 3[^]*Flag \(drift\)[^]*sign-off REASON/),
    });

    const waiter = await waiting(work.box, work.session);
    work.box.session().type(`sign-off ${work.id} Rounding is being redone`);
    expect(JSON.stringify(await waiter.reply)).toContain("ready to file");
    work.session.pace(["close"]);
    expect(work.session.stop().message ?? "").not.toContain("sign-off");
  });
});

describe("a suite that already fails", () => {
  it("tells new failures from old, hands the old ones over at once, and offers the last reason again", () => {
    const plan = { checks: [NODE_TEST] };
    const work = atWork({ files: { ...SUITE, "src/broken.js": breaking([1]) }, plan });
    work.session.write("src/broken.js", breaking(Array.from({ length: 11 }, (_, index) => index + 1)));
    work.tickAll();
    expect(work.session.pace(["verify"]).stdout).toMatch(
      /1 failed before, 10 are new[^]*case 2\n[^]*1 \(failed before/,
    );
    expect(work.state().checks[0].newFailures).toHaveLength(10);
    expect(work.session.stop()).toMatchObject({ decision: "block", reason: expect.stringContaining("10 are new") });

    work.session.write("src/broken.js", `// Tidied\n${breaking([1])}`);
    expect(work.session.pace(["verify"]).stdout).toContain("End your turn; the person can waive it");
    expect(work.session.stop()).toMatchObject({
      decision: "pass",
      message: expect.stringMatching(/1 failed before, none is new[^]*sign-off REASON/),
    });
    work.session.type("sign-off Case 1 waits for the new tax rules");
    work.session.pace(["close"]);

    const next = atWork({ box: work.box, plan });
    next.session.edit("src/a.js", "a1", "A1");
    next.tickAll();
    next.session.pace(["verify"]);
    expect(next.session.stop().message).toContain("/pace sign-off Case 1 waits for the new tax rules");
  });
});

describe("a token in a dependency's address", () => {
  it("reaches neither the vault nor the report", () => {
    const work = atWork({ files: { ...FILES, "requirements.txt": "flask\n" }, plan: { scope: [] } });
    work.session.write("requirements.txt", "flask\ngit+https://ci:s3cr3t-t0ken@host/x.git\n");
    work.tickAll();
    const printed = [["verify"], ["report"], ["close"]].map((args) => work.session.pace(args).stdout);
    expect(printed[1]).toContain("`dependencies`");
    expect(printed.join() + vaultText(work.box)).not.toContain("s3cr3t");
  });
});

describe('with signOff "always"', () => {
  function written(command, signOff = "always") {
    const box = new Sandbox({ files: FILES, settings: { signOff } });
    const session = box.session();
    session.start();
    session.type(command);
    session.fire("UserPromptSubmit", { prompt: `/pace ${command}` });
    session.write("src/b.js", "mended\n");
    return { box, session, handedOver: session.stop().message };
  }

  it.each(["quick Fix the typo", "explore", "pause"])("what /pace %s lets through waits for one", (command) => {
    const { box, session, handedOver } = written(command);
    expect([handedOver, box.phases()]).toEqual([expect.stringContaining("waits for your sign-off"), ["verifying"]]);
    expect(session.pace(["close"]).status).toBe(1);
    session.type("sign-off");
    expect([box.phases(), box.read("walkthrough.md")]).toEqual([[], expect.stringContaining("signed off")]);
  });

  it("a quick fix that waits opens the gate for nothing more", () => {
    const { box, session } = written("quick Fix the typo");
    expect(session.write("src/b.js", "more\n")).toMatchObject({
      decision: "deny",
      reason: expect.stringContaining("no plan"),
    });
    session.pace(["task", "start", "T-001"]);
    expect([session.write("src/b.js").decision, box.status().gate]).toEqual(["deny", "closed"]);
    session.type("changes Mend c.js too");
    expect(session.write("src/c.js").decision).toBe("pass");
  });

  it("later turns of an exploration join it, and once it is undone it needs none", () => {
    const { box, session } = written("explore", "flagged");
    session.fire("UserPromptSubmit", { prompt: "Go on" });
    session.write("src/c.js", "more\n");
    session.stop();
    expect(box.phases()).toEqual(["verifying"]);
    expect(JSON.parse(session.pace(["diff", "--json"]).stdout).files).toHaveLength(2);
    session.type("undo");
    expect(session.pace(["close"]).status).toBe(0);
  });
});
