import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { probeHealth } from "../../hook-bridge/install/health";
import { install } from "../../hook-bridge/install/install";
import { withCure } from "../../hook-bridge/protocol/views/setup";
import { put, Sandbox } from "../support/sandbox.js";
import { bareMachine, BUNDLE, changeSettings, NODE, release, settingsPath, skillPath, snapshot } from "./installer.js";

const healthOf = (box, vault = box.vault) => probeHealth(box.env, BUNDLE, vault);
const kindsIn = ({ problems }) => problems.map(({ kind }) => kind);
const inBridge = (box, name) => join(box.bridge, name);
const setting = (change) => (box) => changeSettings(box, change);

function loseNode(box) {
  const program = JSON.stringify(JSON.parse(box.read(inBridge(box, "config.json"))).node);
  box.rewrite(settingsPath(box), (text) => text.replaceAll(program, '"/gone/node"'));
}

describe("the health probe", () => {
  it("finds a fresh install whole, and leaves no trace", async () => {
    const box = new Sandbox();
    const before = snapshot(box.root);
    expect(await healthOf(box)).toMatchObject({
      problems: [],
      gateRuns: true,
      node: { version: process.versions.node },
      bridge: { state: "current", release: BUNDLE.release },
      agents: [{ agent: "claude", hooks: "registered", lastRan: undefined }],
      vault: box.vault,
    });
    expect(snapshot(box.root)).toEqual(before);
  });

  it("says when the agent last ran a hook, also one that had nothing to say, and does not count its own run", async () => {
    const box = new Sandbox({ files: {} });
    expect(box.cli(["doctor"]).stdout).toContain("Claude Code has not run these hooks yet.");
    const session = box.session();
    session.start();
    const started = Date.now();
    session.write("README.md");
    const [{ lastRan }] = (await healthOf(box)).agents;
    expect(Math.ceil(lastRan)).toBeGreaterThanOrEqual(started);
    expect(box.cli(["doctor"]).stdout).toMatch(/Claude Code last ran the hooks at \d{4}-\d\d-\d\d \d\d:\d\d/);
    expect((await healthOf(box)).agents).toMatchObject([{ lastRan }]);
  });

  it("says that nothing is installed", async () => {
    const health = await healthOf(bareMachine());
    expect(kindsIn(health)).toEqual(["not-installed"]);
    expect(health).toMatchObject({ gateRuns: false, bridge: undefined });
  });

  it.each([
    ["Node is gone", ["node-missing"], false, loseNode],
    ["the entry is empty", ["gate-silent", "bridge-damaged"], false, (box) => put(inBridge(box, "hook.cjs"), "")],
    [
      "the bridge is gone",
      ["gate-silent", "vault-differs", "bridge-damaged"],
      false,
      (box) => rmSync(box.bridge, { recursive: true }),
    ],
    ["a skill is gone", ["bridge-damaged"], true, (box) => rmSync(skillPath(box, "pace"))],
    ["the hooks are gone", ["hooks-missing"], false, setting((settings) => delete settings.hooks)],
    ["the Stop hooks are gone", ["hooks-missing"], true, setting(({ hooks }) => delete hooks.Stop)],
    ["the gate misses Write", ["hooks-missing"], false, setting(({ hooks }) => (hooks.PreToolUse[0].matcher = "Read"))],
  ])("reports that %s, until the bridge is repaired", async (_name, kinds, gateRuns, damage) => {
    const box = new Sandbox();
    damage(box);
    const health = await healthOf(box);
    expect([kindsIn(health), health.gateRuns]).toEqual([kinds, gateRuns]);
    for (const problem of health.problems) expect(withCure(problem)).toContain("pace install");
    await install(box.env, { bundle: BUNDLE, node: NODE, vault: box.vault });
    expect(await healthOf(box)).toMatchObject({ problems: [], gateRuns: true });
  });

  it.each([
    ["hooks-disabled", false, setting((settings) => (settings.disableAllHooks = true))],
    ["settings-unreadable", false, (box) => box.rewrite(settingsPath(box), (text) => `${text},`)],
    ["vault-missing", true, (box) => renameSync(box.vault, `${box.vault} moved`)],
    ["vault-overridden", true, (box) => changeSettings(box, (all) => (all.env = { PACE_VAULT_PATH: box.repo }))],
    ["paceflow-active", true, setting((all) => (all.enabledPlugins = { "paceflow@paceaitian-paceflow": true }))],
    ["bridge-newer", true, (box) => install(box.env, { bundle: release("99.0.0"), node: NODE })],
    ["bridge-older", true, (box) => install(box.env, { bundle: release("0.0.1"), node: NODE, force: true })],
  ])("reports %s with its path, and writes nothing", async (kind, gateRuns, change) => {
    const box = new Sandbox();
    await change(box);
    const before = snapshot(box.root);
    const health = await healthOf(box);
    expect([kindsIn(health), health.gateRuns]).toEqual([[kind], gateRuns]);
    expect(health.problems[0].message).toContain(health.problems[0].path);
    expect(snapshot(box.root)).toEqual(before);
  });

  it("tells another vault that the hooks do not use it", async () => {
    const box = new Sandbox();
    const other = join(box.root, "Other");
    mkdirSync(other);
    expect((await healthOf(box, other)).problems).toMatchObject([{ kind: "vault-differs", path: box.vault }]);
  });
});
