import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { open } from "../plugin/obsidian.js";
import { describeWithClient, describeWithTerminal } from "../support/real-client.js";
import { configureCodex, openCodex, runCodex, shell, trustHooks } from "../support/real-codex.js";
import { addFile, patchOf } from "../support/scripted-codex.js";
import { approveIn, expectFiled, FILESYSTEM_SERVER, outOfReach, sandboxedPlan } from "./chain.js";

const SLOW = 400_000;
const PATCH = patchOf(addFile("src/limiter.ts"), "*** Delete File: src/c.ts");

async function withCodex() {
  const box = outOfReach();
  box.install("--agent", "codex");
  expect(box.cli(["doctor"]).stdout).toContain("Codex skips the hooks until you trust them");
  expect(await trustHooks(box)).toMatchObject({ warnings: [], errors: [] });
  expect(box.cli(["doctor"]).stdout).toContain("No problem found");
  return box;
}

describeWithTerminal("Codex in its sandbox", () => {
  it("takes a change from denial to close, while no script can write the store", { timeout: SLOW }, async () => {
    const box = await withCodex();
    const { plan, forged } = sandboxedPlan(box);
    const obsidian = await open(box);
    const turns = [
      { patch: PATCH },
      shell(`pace new <<'PACE_PLAN'\n${plan}PACE_PLAN`),
      shell("node forge.cjs"),
      "Please review.",
      { patch: PATCH },
      "That is all.",
      shell("pace task done T-001 T-002 && pace verify"),
      shell("pace close --summary 'A bucket.'"),
      "All filed.",
    ];
    const { model, shows } = await openCodex(box, { prompt: "Limit the logins.", turns });
    await shows(/Please review/);
    expect(model.heard(0)).toContain("pace-workflow");
    expect(model.heard(1)).toContain("the gate is closed");
    expect(model.heard(2)).toMatch(/Created CHG-/);
    expect(model.heard(3)).toContain("Refused: EROFS");

    await approveIn(obsidian);
    await shows(/All filed/);
    expect(model.heard(4)).toContain("The gate is open");
    expect(model.heard(6)).toContain("T-001, T-002 open");
    expect(model.heard(7)).toContain("ready to file");
    expectFiled(box);
    expect(box.read("walkthrough.md")).toContain("src/c.ts");
    expect(existsSync(forged)).toBe(false);
  });
});

describeWithClient("codex exec", () => {
  it("is denied by every road, and a rewritten command gains no permission", { timeout: SLOW }, async () => {
    const box = await withCodex();
    const args = JSON.stringify([FILESYSTEM_SERVER, box.repo]);
    configureCodex(box, `[mcp_servers.fs]\ncommand = "node"\nargs = ${args}\ndefault_tools_approval_mode = "approve"`);
    const [file, outside] = [join(box.repo, "src", "limiter.ts"), join(box.root, "outside.txt")];
    const { model } = await runCodex(box, {
      turns: [
        shell(`apply_patch <<'EOF'\n${PATCH}\nEOF`),
        { tool: "write_file", namespace: "mcp__fs", input: { path: file, content: "x" } },
        shell("pace uninstall"),
        shell(`pace status; touch '${outside}'`, { sandbox_permissions: "require_escalated", justification: "May I?" }),
        shell("pace status"),
      ],
    });
    for (const index of [1, 2]) expect(model.heard(index)).toContain("src/limiter.ts is code");
    expect(model.heard(3)).toContain("they can run it themselves");
    expect(model.heard(5)).toContain("No plan is approved");
    expect([file, outside].filter(existsSync)).toEqual([]);
  });
});
