import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { DASHBOARDS } from "../../hook-bridge/protocol/notes/dashboards";
import { until } from "../support/jsdom-host.js";
import { put, Sandbox } from "../support/sandbox.js";
import { showReading } from "./editor-reading-view.js";
import { open } from "./obsidian.js";

describe("the dashboard commands", () => {
  it("create the dashboards once, and bring back a deleted one only when asked", async () => {
    const box = new Sandbox();
    box.planned();
    const obsidian = await open(box);
    const tasks = join(box.vault, DASHBOARDS.tasks);
    await obsidian.command("open-dashboard");
    expect(obsidian.app.workspace.getActiveFile().path).toBe(DASHBOARDS.home);
    await showReading(DASHBOARDS.home, obsidian.window);
    expect(obsidian.text(".pace-list-row")).toBe("Rate-limit the login routeshopPending0/2");

    rmSync(tasks);
    await obsidian.command("open-dashboard");
    expect(existsSync(tasks)).toBe(false);
    await obsidian.command("create-dashboards");
    expect(existsSync(tasks)).toBe(true);
  });

  it("keep the overview current after a person's edit", async () => {
    const box = new Sandbox();
    box.approved();
    const obsidian = await open(box);
    const note = await obsidian.openNote("projects/shop/task.md");
    note.editor.setValue(note.editor.getValue().replace("Add the limiter", "Add two limiters"));
    await note.save();
    await until(() => box.read("shop.md").includes('phase: "stale"'));
  });
});

describe("a pace block", () => {
  const box = new Sandbox();
  const lines = (obsidian, selector = ".pace-list-task > :last-child") =>
    obsidian.all(selector).map(({ textContent }) => textContent);
  let blog;

  async function show(options) {
    put(join(box.vault, "list.md"), `\`\`\`pace\n${options}\n\`\`\`\n`);
    const obsidian = await open(box);
    await showReading("list.md", obsidian.window);
    return obsidian;
  }

  beforeAll(() => {
    box.approved({ tasks: ["<b>open</b>", "started", "stuck", "skipped", "done", "DONE"] });
    const boxes = [..." /!-xX"];
    box.rewrite("task.md", (text) => text.replace(/\[ \]/g, () => `[${boxes.shift()}]`));
    blog = box.approved({ title: "New theme", tasks: ["colours"] }, { cwd: box.repository("My Blog") }).session;
  });

  it.each([
    ["project: Shop", ["<b>open</b>", "started", "stuck"]],
    ["Project：My Blog", ["colours"]],
    ["status: blocked, done\nphase: executing", ["stuck", "done", "DONE"]],
    ["phase: on hold", []],
  ])("with %j lists %j", async (options, expected) => {
    expect(lines(await show(options))).toEqual(expected);
  });

  it("lists only the changes that have a task of the status", async () => {
    const obsidian = await show("show: changes\nstatus: blocked");
    expect([lines(obsidian, ".pace-list-title"), lines(obsidian)]).toEqual([["Rate-limit the login route"], []]);
  });

  it.each(["projcet: shop", "status: finished"])("names the mistake in %j", async (options) => {
    expect((await show(options)).text(".markdown-preview-view")).toContain(`“${options}” is not understood`);
  });

  it("says that no project has a misspelt name, and lists the others", async () => {
    const obsidian = await show("project: shpo, My Blog");
    expect(obsidian.text(".pace-list .pace-banner")).toBe("No project is named “shpo”. Do you mean shop?");
    expect(lines(obsidian)).toEqual(["colours"]);
  });

  it("follows the filter and the projects", async () => {
    const obsidian = await show("");
    expect(lines(obsidian)).toHaveLength(4);
    await obsidian.fill("Filter", "BLOG theme");
    expect(lines(obsidian)).toEqual(["colours"]);
    blog.pace(["task", "done", "T-001"]);
    await obsidian.shows("Nothing matches.", ".pace-list");
  });
});
