import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ScriptedDevice } from "../devices/scripted-device.js";
import { reviewing } from "../plugin/obsidian.js";
import { ADD, changed, nodeTests, SUM, ZERO } from "./project.js";

describe("where the person decides", () => {
  it("the button in Checks makes the proof, which then stands beside each task and goes to the phone", async () => {
    const { box, session, verify } = changed({
      settings: { proof: "on-request", signOff: "always" },
      tasks: [
        { "src/math.js": ADD.fixed, "test/math.test.js": nodeTests("../src/math.js", { ...ZERO, ...SUM }) },
        { "src/unused.js": "exports.unused = 1;\n" },
      ],
    });
    verify();
    const obsidian = await reviewing(box);
    await obsidian.click("Checks", ".pace-review");
    await obsidian.shows("Not proven yet", ".pace-review");
    await obsidian.click("Make the proof runs");
    await obsidian.shows('"adds two numbers" fails', ".pace-review");
    expect(obsidian.all(".pace-prove")).toEqual([]);

    await obsidian.click("Code", ".pace-review");
    await obsidian.shows("unused", ".pace-files");
    expect(obsidian.all(".pace-group-heading h3").map(({ textContent }) => textContent)).toEqual([
      "T-001 Step 1Tests fail without it",
      "T-002 Step 2No test notices it",
    ]);

    const device = await ScriptedDevice.paired(box);
    session.stop();
    expect(device.request().work.proof.oldSource).toMatchObject({ outcome: "failed", failed: ["adds two numbers"] });
  });

  it("the button runs no check that a rule has come to forbid", async () => {
    const { box, verify } = changed({
      settings: { proof: "on-request", signOff: "always" },
      checks: ['echo run >> "$HOME/runs"', "node --test"],
      tasks: [{ "src/math.js": ADD.fixed, "test/math.test.js": nodeTests("../src/math.js", { ...ZERO, ...SUM }) }],
    });
    verify();
    box.rewrite("spec.md", () => "```pace-never\n$ node --test\n```\n");
    const obsidian = await reviewing(box);
    await obsidian.click("Checks", ".pace-review");
    await obsidian.click("Make the proof runs");
    await obsidian.shows("breaks the rule", ".notice");
    expect(box.read(join(box.home, "runs"))).toBe("run\n");
  });
});
