import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { install, previewInstall } from "../../hook-bridge/install/install";
import { uninstall } from "../../hook-bridge/install/uninstall";
import { scratchEnvironment } from "../../scripts/scratch-environment.mjs";
import { put, Sandbox } from "../support/sandbox.js";
import { bareMachine, BUNDLE, NODE, readSettings, release, settingsPath, skillPath, snapshot } from "./installer.js";

const installedVault = (box) => JSON.parse(box.read(join(box.bridge, "config.json"))).vault;
const gateDecision = (box) => box.session().write("src/new.ts").decision;
const request = (box, more) => ({ bundle: BUNDLE, node: NODE, vault: box.vault, ...more });

describe("pace install", () => {
  it("gives a gate that denies unplanned code", () => {
    expect(gateDecision(new Sandbox())).toBe("deny");
  });

  it("writes exactly the files that its preview lists", async () => {
    const box = bareMachine("{}\n");
    const before = snapshot(box.root);
    const wanted = request(box);
    const { changes, settings } = previewInstall(box.env, wanted);
    expect(snapshot(box.root)).toEqual(before);
    await install(box.env, wanted);
    const written = Object.entries(snapshot(box.root)).filter(([name, is]) => is !== "folder" && is !== before[name]);
    expect(written.map(([name]) => name).sort()).toEqual(changes.map(({ path }) => relative(box.root, path)).sort());
    expect(box.read(settings[0].path)).toBe(settings[0].after);
    expect(previewInstall(box.env, wanted).changes).toEqual([]);
  });

  it("writes nothing with --dry-run", () => {
    const box = bareMachine();
    const before = snapshot(box.root);
    const { stdout } = box.cli(["install", "--vault", box.vault, "--dry-run"]);
    expect(stdout).toContain(`Would create ${settingsPath(box)}`);
    expect(snapshot(box.root)).toEqual(before);
  });

  it.skipIf(process.platform === "win32")("gives a `pace` that runs with no PATH, whatever its path holds", () => {
    const box = bareMachine();
    const env = scratchEnvironment(join(box.root, `O'Néil "$HOME" \`id\``));
    expect(box.cli(["install", "--vault", box.vault], { env }).status).toBe(0);
    const pace = (...args) =>
      spawnSync(join(env.CLAUDE_CONFIG_DIR, "hooks/pace/bin/pace"), args, {
        env: { ...box.env, PATH: "" },
        encoding: "utf8",
      });
    expect(pace("install", "--vault", box.vault).stdout).toContain("up to date");
    expect(pace("uninstall").stdout).toContain(`from ${env.CLAUDE_CONFIG_DIR}`);
    expect(existsSync(box.config)).toBe(false);
  });

  it("warns of what would keep the gate from working", () => {
    const box = bareMachine(JSON.stringify({ disableAllHooks: true, env: { PACE_VAULT_PATH: "/old vault" } }));
    const { stdout } = box.cli(["install", "--vault", box.vault]);
    expect(stdout).toMatch(/Warning: .*disableAllHooks/);
    expect(stdout).toMatch(/Warning: PACE_VAULT_PATH .*old vault/);
  });

  it("keeps a setting that is written while it runs", async () => {
    const box = bareMachine("{}");
    const installing = install(box.env, request(box));
    put(settingsPath(box), '{"model": "opus"}');
    await Promise.all([installing, install(box.env, request(box))]);
    expect(readSettings(box).model).toBe("opus");
    expect(gateDecision(box)).toBe("deny");
  });
});

describe("an install that fails", () => {
  const broken = { ...release("9.0.0"), files: { ...release("9.0.0").files, "hook.cjs": "syntax error" } };

  it.each([
    ["without Node", { node: undefined }, "Node 20.16 or later was not found"],
    ["with a Node that is gone", { node: { ...NODE, path: "/gone/node" } }, "does not run with /gone/node"],
    ["with a bridge that does not run", { bundle: broken }, "SyntaxError"],
  ])("%s changes nothing, on a first install or an update", async (_name, fault, message) => {
    for (const box of [bareMachine("{}"), new Sandbox()]) {
      const before = snapshot(box.root);
      await expect(install(box.env, request(box, fault))).rejects.toThrow(message);
      expect(snapshot(box.root)).toEqual(before);
    }
  });

  it("takes back what it wrote when a file cannot be written", async () => {
    const box = bareMachine("{}");
    put(join(box.config, "hooks"), "a file where a folder belongs");
    const before = snapshot(box.root);
    await expect(install(box.env, request(box))).rejects.toThrow("could not be written");
    expect(snapshot(box.root)).toEqual(before);
  });
});

describe("the installed vault", () => {
  it("stays when none is named", () => {
    const box = new Sandbox();
    expect(box.cli(["install"]).stdout).toContain("up to date");
    expect(installedVault(box)).toBe(box.vault);
  });

  it("gives way to another only with --force", () => {
    const box = new Sandbox();
    const other = join(box.root, "Other");
    mkdirSync(other);
    expect(box.cli(["install", "--vault", other])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`${box.vault}, not in ${other}`),
    });
    expect(installedVault(box)).toBe(box.vault);
    box.cli(["install", "--vault", "Other", "--force"], { cwd: box.root });
    expect(installedVault(box)).toBe(other);
  });

  it("is named when it is missing, and is not made again", () => {
    const box = new Sandbox();
    renameSync(box.vault, `${box.vault} moved`);
    for (const flags of [[], ["--force"], ["--vault", box.vault]]) {
      expect(box.cli(["install", ...flags]).stderr).toContain(`The vault ${box.vault} is missing`);
    }
    expect(existsSync(box.vault)).toBe(false);
  });

  it("is asked for when both records of it are damaged", () => {
    const box = new Sandbox();
    for (const folder of [box.bridge, box.data]) put(join(folder, "config.json"), "{");
    expect(box.cli(["install"]).stderr).toContain("the installed vault is unknown");
    box.install();
    expect(installedVault(box)).toBe(box.vault);
  });
});

describe("an update", () => {
  const update = (box, number, more) => install(box.env, request(box, { bundle: release(number), ...more }));

  it("puts the parts in place before the entries, and keeps those of the build before", async () => {
    const box = new Sandbox();
    const paths = (await update(box, "9.0.0")).changes.map(({ path }) => path);
    expect(paths.findLastIndex((path) => path.includes("build-9"))).toBeLessThan(
      paths.findIndex((path) => /(hook|cli)\.cjs$/.test(path)),
    );
    await update(box, "9.0.0");
    expect(readdirSync(join(box.bridge, "parts")).sort()).toEqual([BUNDLE.build, "build-9.0.0"].sort());
    await update(box, "10.0.0");
    expect(readdirSync(join(box.bridge, "parts")).sort()).toEqual(["build-10.0.0", "build-9.0.0"]);
    expect(box.session().bash("echo > src/a.ts").decision).toBe("deny");
  });

  it("removes an entry that the new build does not have", async () => {
    const box = new Sandbox();
    const earlier = release("9.0.0");
    await update(box, "9.0.0", { bundle: { ...earlier, files: { ...earlier.files, "cli.cjs": "" } } });
    expect(readdirSync(box.bridge)).toContain("cli.cjs");
    await update(box, "10.0.0");
    expect(readdirSync(box.bridge)).not.toContain("cli.cjs");
  });

  it("keeps a skill that the person edited, and says so", async () => {
    const box = new Sandbox();
    const edited = skillPath(box, "pace-workflow");
    put(edited, "My way\n");
    box.rewrite(skillPath(box, "pace"), (text) => text.replaceAll("\n", "\r\n"));
    expect(box.cli(["install"]).stdout).toContain(`Kept ${edited}`);
    expect((await update(box, "9.0.0")).keptSkills).toEqual([edited]);
    expect(box.read(skillPath(box, "pace"))).toContain("Release 9.0.0");
    expect(box.cli(["uninstall"]).stdout).toContain(`Kept ${edited}`);
    expect(readdirSync(join(box.config, "skills"))).toEqual(["pace-workflow"]);
    expect(box.read(edited)).toBe("My way\n");
  });

  it("goes back to an older release only with --force", async () => {
    const box = new Sandbox();
    await update(box, "10.0.0");
    await expect(update(box, "9.0.0")).rejects.toThrow("newer than this 9.0.0");
    await update(box, "9.0.0", { force: true });
    expect(box.read(skillPath(box, "pace"))).toContain("Release 9.0.0");
  });
});

describe("a broken bridge", () => {
  function brokenBox() {
    const box = new Sandbox();
    for (const name of ["hook.cjs", "config.json", "bridge.json"]) put(join(box.bridge, name), "\0");
    rmSync(join(box.bridge, "parts"), { recursive: true });
    return box;
  }

  it("is repaired by installing", async () => {
    const box = brokenBox();
    await install(box.env, request(box));
    expect(gateDecision(box)).toBe("deny");
  });

  it("is repaired when the bytecode is of a damaged part", () => {
    const box = new Sandbox();
    const parts = join(box.bridge, "parts", BUNDLE.build);
    for (const name of readdirSync(parts)) {
      if (name.endsWith(".cjs")) box.rewrite(join(parts, name), (text) => " ".repeat(text.length));
      else rmSync(join(parts, name));
    }
    expect(() => gateDecision(box)).toThrow("The hook ended with 1");
    expect(readdirSync(parts).some((name) => name.includes(".cjs.v"))).toBe(true);
    box.install();
    expect(gateDecision(box)).toBe("deny");
  });

  it("is removed with no Node to be found", async () => {
    const box = brokenBox();
    await uninstall({ ...box.env, PATH: "" });
    expect(snapshot(box.config)).toEqual({});
  });

  it("is repaired even if the store is damaged too", async () => {
    const box = brokenBox();
    put(join(box.sharedStore, "settings.json"), "{");
    await install(box.env, request(box));
    expect(box.read(join(box.bridge, "hook.cjs"))).toBe(BUNDLE.files["hook.cjs"]);
  });
});

describe("pace uninstall", () => {
  it.each([true, false])("keeps plans and approvals for the next install (vault: %s)", (vault) => {
    const box = new Sandbox({ vault });
    box.approved();
    const before = [snapshot(box.store), snapshot(box.artifacts)];
    expect(box.cli(["uninstall"]).status).toBe(0);
    expect([snapshot(box.store), snapshot(box.artifacts)]).toEqual(before);
    box.install();
    expect(box.phases()).toEqual(["executing"]);
  });
});
