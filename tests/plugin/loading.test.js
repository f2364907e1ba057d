import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { startInJsdom, until } from "../support/jsdom-host.js";
import { CHECKOUT, Sandbox } from "../support/sandbox.js";
import { open, reviewing } from "./obsidian.js";

function trackTimers(window, live) {
  for (const kind of ["Timeout", "Interval"]) {
    const [set, clear] = [window[`set${kind}`], window[`clear${kind}`]];
    window[`set${kind}`] = (callback, ...rest) => {
      const id = set((...args) => (kind === "Timeout" && live.delete(id), callback(...args)), ...rest);
      return (live.add(id), id);
    };
    window[`clear${kind}`] = (id) => (live.delete(id), clear(id));
  }
}

describe("loading and unloading", () => {
  it("ships no eval and no Function constructor", () => {
    expect(readFileSync(join(CHECKOUT, "main.js"), "utf8").match(/.{0,40}(?:\beval|\bFunction)\(.{0,40}/g)).toBeNull();
  });

  it("reads many projects where Node's promised timers never wake, as in Electron", async () => {
    const box = new Sandbox();
    box.planned();
    for (let index = 0; index < 11; index++) cpSync(box.artifacts, `${box.artifacts}-${index}`, { recursive: true });
    const never = () => new Promise(() => {});
    const obsidian = await open(box, { modules: { "timers/promises": { setImmediate: never, setTimeout: never } } });
    await until(() => obsidian.all(".pace-project").length === 12);
  });

  it("asks for a newer installer where Electron's Node is too old", async () => {
    const obsidian = await open(new Sandbox(), { process: { platform: process.platform } });
    await obsidian.shows("needs a newer Obsidian installer", ".pace-sidebar");
  });

  it.each([0, 1, 5, 30, 1500])("leaves no process or timer when it is unloaded after %i ms", async (delay) => {
    const box = new Sandbox();
    box.planned();
    const timers = new Set();
    const { window, errors, bridges, processesEnd } = await startInJsdom(box, {
      prepare: (fresh) => trackTimers(fresh, timers),
    });
    if (delay > 0) await sleep(delay);
    if (delay > 1000) await until(() => bridges().length > 0 && timers.size > 0);
    window.plugin.unload();
    await sleep(300);
    await processesEnd();
    await until(() => timers.size === 0, 3000);
    expect(errors).toEqual([]);
    window.close();
  });

  it("leaves no element or timer of its views, notices and dialogs", async () => {
    const [box, timers] = [new Sandbox(), new Set()];
    box.planned();
    const obsidian = await reviewing(box, "Rate-limit", { prepare: (window) => trackTimers(window, timers) });
    box.planned({ title: "Add search" });
    await obsidian.shows("Add search", ".notice");
    await obsidian.click("Reject");
    obsidian.plugin.unload();
    const left = obsidian.all("[class^=pace-], [class*=' pace-'], .modal, .notice, .status-bar-item, .clickable-icon");
    expect(left.map(({ className }) => className)).toEqual([]);
    await until(() => timers.size === 0, 3000);
  });
});
