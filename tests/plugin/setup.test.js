import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { until } from "../support/jsdom-host.js";
import { CHECKOUT, put, Sandbox } from "../support/sandbox.js";
import { open } from "./obsidian.js";

const settingsOf = (box) => JSON.parse(box.read(join(box.sharedStore, "settings.json")));

describe("setting up from Obsidian", () => {
  it("goes from the three files to a working gate with one click, and writes nothing before it", async () => {
    const box = new Sandbox({ install: false });
    const from = join(box.vault, ".obsidian", "plugins", "pace-control");
    mkdirSync(from, { recursive: true });
    for (const name of ["main.js", "manifest.json", "styles.css"]) copyFileSync(join(CHECKOUT, name), join(from, name));
    const obsidian = await open(box, { from });
    await obsidian.fill("Approve imported Superpowers plans", true);
    expect(obsidian.text(".modal")).toContain(join(box.config, "settings.json"));
    expect(obsidian.text(".status-bar")).toBe("PACE: gate not running");
    expect(existsSync(box.config)).toBe(false);
    expect(readdirSync(box.vault)).toEqual([".obsidian"]);

    await obsidian.click("Install");
    await obsidian.shows("The gate is running", ".notice");
    expect(settingsOf(box).autoApproveImports).toBe(true);
    const { session } = box.planned();
    expect(session.write("src/a.ts").decision).toBe("deny");
    await obsidian.click("Rate-limit", ".pace-inbox");
    await obsidian.click("Approve", ".pace-dock");
    await obsidian.shows("Executing", ".pace-review");
    expect(session.write("src/a.ts").decision).toBe("pass");
  });

  it("installs over PACEflow only once the move is ticked", async () => {
    const box = new Sandbox({ install: false });
    const settings = join(box.config, "settings.json");
    put(
      settings,
      JSON.stringify({
        hooks: { Stop: [{ hooks: [{ type: "command", command: "node ~/.claude/hooks/pace/stop.js" }] }] },
      }),
    );
    const obsidian = await open(box);
    await obsidian.shows("PACEflow is active", ".modal");
    expect(obsidian.all(".modal .mod-cta")[0].disabled).toBe(true);
    await obsidian.fill("Move from PACEflow", true);
    await obsidian.click("Install");
    await obsidian.shows("The gate is running", ".notice");
    expect(box.read(settings)).not.toContain("stop.js");
  });

  it("drops its error once the file has been corrected in another program", async () => {
    const box = new Sandbox({ install: false });
    const settings = join(box.config, "settings.json");
    put(settings, "{}");
    const obsidian = await open(box);
    await obsidian.shows("Approve imported", ".modal");
    put(settings, "{ oops");
    await obsidian.click("Install");
    await obsidian.shows(settings, ".modal [role=alert]");
    put(settings, "{}");
    obsidian.window.dispatchEvent(new obsidian.window.Event("focus"));
    await until(() => obsidian.all(".modal .pace-banner").length === 0);
    await obsidian.click("Install");
    await obsidian.shows("The gate is running", ".notice");
  });

  it("says that the gate is not running when its Node has gone, and repairs it", async () => {
    const box = new Sandbox();
    const elsewhere = join(box.root, "other node", "node");
    mkdirSync(join(elsewhere, ".."));
    symlinkSync(process.execPath, elsewhere);
    rmSync(join(box.home, "bin", "node"));
    const obsidian = await open(box, { env: { PATH: join(elsewhere, "..") } });
    const gone = join(box.home, "bin", "node");
    await obsidian.shows(`The gate is not running.The hooks use ${gone}, which does not run`, ".pace-sidebar");
    await obsidian.click("Repair");
    await obsidian.fill("Path to Node", join(box.root, "no node"));
    await obsidian.click("Use this Node");
    await obsidian.shows("does not run as Node", ".modal");
    await obsidian.fill("Path to Node", "");
    await obsidian.click("Repair", ".modal");
    await until(() => !obsidian.text().includes("not running"));
    expect(box.session().write("src/a.ts").decision).toBe("deny");
  });

  it("installs in the folder that only the shell knows, once it is named, and remembers it", async () => {
    const [box, storage] = [new Sandbox({ install: false }), {}];
    const folder = (box.env.CLAUDE_CONFIG_DIR = join(box.home, "claude at wörk"));
    mkdirSync(folder);
    const options = { storage, env: { CLAUDE_CONFIG_DIR: undefined } };
    const obsidian = await open(box, options);
    await obsidian.shows("Approve imported", ".modal");
    await obsidian.fill("Claude Code's folder", "~/claude at work");
    await obsidian.click("Use this folder");
    await obsidian.shows("There is no folder ~/claude at work", ".modal");
    await obsidian.fill("Claude Code's folder", "~/claude at wörk");
    await obsidian.click("Install");
    await obsidian.shows(join(folder, "settings.json"), ".modal");
    expect(readdirSync(folder)).toEqual([]);
    await obsidian.click("Install");
    await obsidian.shows("The gate is running", ".notice");
    expect(existsSync(join(box.home, ".claude"))).toBe(false);

    const again = await open(box, options);
    await again.command("check-gate");
    await again.shows("The gate is running", ".notice");
    await again.command("set-up");
    await again.click("Use this folder");
    await again.shows(join(box.home, ".claude", "settings.json"), ".modal");
  });

  it("offers the update once when the plugin is newer than the bridge", async () => {
    const [box, storage] = [new Sandbox(), {}];
    const listing = join(box.bridge, "bridge.json");
    box.rewrite(listing, (text) => JSON.stringify({ ...JSON.parse(text), release: "0.0.1", build: "000000000000" }));
    await (await open(box, { storage })).shows("Update the bridge", ".modal");
    const obsidian = await open(box, { storage });
    await obsidian.shows("is not the one that came with this release", ".pace-sidebar");
    expect(obsidian.all(".modal")).toEqual([]);
    await obsidian.click("Update");
    await obsidian.click("Update", ".modal");
    await until(() => !obsidian.text(".pace-sidebar").includes("is not the one that came with this release"));
    expect(box.read(listing)).not.toContain("0.0.1");
  });

  it("writes every setting where the hooks read it, and removes the bridge", async () => {
    const box = new Sandbox({ settings: { scope: "strict" } });
    const obsidian = await open(box);
    obsidian.window.openSettings();
    await until(() => obsidian.all("select").some(({ value }) => value === "strict"));
    await obsidian.fill("Switch projects on", "opt-in");
    await obsidian.fill("Who approves", "marker");
    await obsidian.fill("Approve imported", true);
    await obsidian.fill("Files outside a plan", "warn");
    await obsidian.fill("Files that need no plan", " gen/** \n\n*.snap");
    await obsidian.fill("Language of notes", "zh");
    await until(() => settingsOf(box).language === "zh");
    expect(settingsOf(box)).toEqual({
      ...{ version: 1, activation: "opt-in", approval: "marker", autoApproveImports: true },
      ...{ scope: "warn", ungated: ["gen/**", "*.snap"], language: "zh", signOff: "unchecked", proof: "auto" },
    });
    await obsidian.click("Remove");
    await obsidian.click("Remove");
    await obsidian.shows("The gate is not running", ".pace-health");
    expect(existsSync(join(box.bridge, "hook.cjs"))).toBe(false);
  });
});
