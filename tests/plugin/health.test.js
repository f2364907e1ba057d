import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { changeSettings, settingsPath } from "../install/installer.js";
import { undoing, WAYS_OFF } from "../install/ways-off.js";
import { until } from "../support/jsdom-host.js";
import { put, Sandbox } from "../support/sandbox.js";
import { open } from "./obsidian.js";

const WARNING = ".pace-sidebar > :first-child";

/** Obsidian once its first probe is back. `comeBack` spares the wait for its next look at the files. */
async function watching(box, options) {
  const obsidian = await open(box, options);
  await obsidian.command("check-gate");
  await obsidian.shows("The gate is", ".notice");
  return { ...obsidian, comeBack: () => obsidian.window.dispatchEvent(new obsidian.window.Event("focus")) };
}

describe("the sidebar, while the app is open", () => {
  it("reports each way of being off, and stops once the last is cured", async () => {
    const box = new Sandbox();
    box.session().start();
    const obsidian = await watching(box);
    const undo = undoing(box);
    for (const [words, bringAbout] of WAYS_OFF) {
      const path = bringAbout(box);
      obsidian.comeBack();
      await until(() => [path, words].every((part) => obsidian.text(WARNING).includes(part)));
      undo(path);
    }
    obsidian.comeBack();
    await until(() => obsidian.text(WARNING) === "");
  }, 120_000);

  it("notices by itself that the hooks are removed and that a repository has moved", async () => {
    const box = new Sandbox();
    box.session().start();
    const obsidian = await watching(box);
    renameSync(box.repo, `${box.repo} moved`);
    changeSettings(box, (all) => delete all.hooks);
    await obsidian.shows(`The gate is not running.${settingsPath(box)} does not register the gate`, WARNING);
    await obsidian.shows("Not linked", ".pace-sidebar");
  });
});

describe("settings that cannot be read", () => {
  it("are shown with their line and opened on a click, and Repair does not call them fine", async () => {
    const box = new Sandbox();
    put(settingsPath(box), '{\n  "model": "opus"\n  "verbose": true\n}\n');
    const opened = [];
    const electron = { shell: { openPath: async (path) => void opened.push(path) } };
    const obsidian = await watching(box, { modules: { electron } });
    await obsidian.shows("near line 3", WARNING);
    await obsidian.click("Open the file");
    await until(() => opened[0] === settingsPath(box));
    obsidian.command("set-up");
    await obsidian.shows("near line 3", ".modal");
    expect(obsidian.text(".modal")).not.toContain("nothing to write");
    put(settingsPath(box), "{}");
    obsidian.comeBack();
    await until(() => !obsidian.text(".modal").includes("near line 3"));
    expect(obsidian.all(".modal .mod-cta")[0].disabled).toBe(false);
  });
});

describe("the set-up screen", () => {
  it("forgets a folder that was only tried, so that Remove reaches the real hooks", async () => {
    const [box, storage] = [new Sandbox(), {}];
    const other = join(box.home, "other");
    mkdirSync(other);
    const obsidian = await watching(box, { storage });
    obsidian.command("set-up");
    await obsidian.fill("Claude Code's folder", other);
    await obsidian.click("Use this folder");
    await obsidian.shows(join(other, "settings.json"), ".modal");
    await obsidian.click("Not now");
    obsidian.command("remove-bridge");
    await obsidian.click("Remove");
    await obsidian.shows(`removed from ${box.config}`, ".notice");
    expect([existsSync(settingsPath(box)), JSON.stringify(storage).includes(other)]).toEqual([false, false]);
  });

  it("repairs with the Node that is typed, and shows a bad path outside the part that scrolls", async () => {
    const box = new Sandbox();
    const node = join(box.home, "my node");
    symlinkSync(process.execPath, node);
    const obsidian = await watching(box);
    obsidian.command("set-up");
    await obsidian.fill("Path to Node", `${node}s`);
    await obsidian.click("Repair");
    await obsidian.shows("does not run as Node", ".pace-dialog > [role=alert]");
    await obsidian.fill("Path to Node", node);
    await obsidian.click("Repair");
    await obsidian.shows("It applies from the", ".notice");
    expect(box.read(settingsPath(box))).toContain(node);
  });
});

describe("Remove, with the bridge gone", () => {
  it("takes out our skills, and keeps only one that was edited", async () => {
    const box = new Sandbox();
    const skill = (name) => join(box.config, "skills", name, "SKILL.md");
    rmSync(box.bridge, { recursive: true });
    put(skill("pace-workflow"), "Mine.");
    const obsidian = await watching(box);
    obsidian.command("remove-bridge");
    await obsidian.click("Remove");
    await obsidian.shows(`${skill("pace-workflow")} is not the skill`, ".notice");
    expect(["pace", "pace-workflow"].map((name) => existsSync(skill(name)))).toEqual([false, true]);
  });
});
