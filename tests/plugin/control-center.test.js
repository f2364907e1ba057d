import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { until } from "../support/jsdom-host.js";
import { put, Sandbox } from "../support/sandbox.js";
import { open, reviewing } from "./obsidian.js";

async function choose(obsidian, action, project = "shop") {
  await obsidian.click(`Actions for ${project}`);
  await obsidian.click(action);
}

describe("the control center", () => {
  it("lists a plan from before Obsidian opened, and announces only a new one", async () => {
    const box = new Sandbox();
    box.planned();
    const notified = [];
    const prepare = (window) => {
      window.document.hasFocus = () => false;
      window.Notification = class extends window.EventTarget {
        constructor(title, { body }) {
          super();
          notified.push(`${title}: ${body}`);
        }
        close() {}
      };
    };
    const obsidian = await open(box, { prepare });
    expect(obsidian.text(".pace-need")).toBe("Rate-limit the login routePlan to approve · shop");
    box.planned({ title: "Add search" }, { cwd: box.repository("blog") });
    await obsidian.shows("PACE: 2 waiting", ".status-bar");
    expect(notified).toEqual(["Plan to approve · blog: Add search"]);
    await obsidian.click("Add search", ".notice-container");
    await obsidian.shows("Add search", ".pace-review h1");
  });

  it("pauses with a countdown that ends by itself, and switches a project off and on", async () => {
    const box = new Sandbox();
    const { session } = box.planned();
    const obsidian = await open(box);
    const gate = () => session.write("src/a.ts").decision;
    await choose(obsidian, "Pause the gate");
    await obsidian.fill("Minutes", "0.07");
    await obsidian.click("Pause");
    await obsidian.shows("0:0", ".pace-countdown");
    expect(gate()).toBe("pass");
    await until(() => obsidian.all(".pace-countdown").length === 0);
    expect(gate()).toBe("deny");

    await choose(obsidian, "Switch project off");
    await obsidian.click("Switch project off");
    await obsidian.shows("Off", ".pace-project-name");
    expect(gate()).toBe("pass");
    await choose(obsidian, "Switch project on");
    await obsidian.shows("Plan to approve", ".pace-inbox");
    expect(gate()).toBe("deny");
  });

  it("creates a project and a change, and keeps what was typed when it is refused", async () => {
    const box = new Sandbox();
    const obsidian = await open(box);
    await obsidian.click("New project");
    const folder = await obsidian.fill("Repository folder", join(box.root, "nowhere"));
    await obsidian.click("Create");
    await obsidian.shows("is not a folder", ".modal");
    expect(folder.value).toContain("nowhere");
    await obsidian.fill("Repository folder", `"${box.repo}"`);
    await obsidian.click("Create");
    await choose(obsidian, "New change");
    await obsidian.fill("Title", "Add a cart");
    await obsidian.fill("Tasks", "* Store it\r\n\r\n2. Show it\n- [ ] Test it");
    await obsidian.click("Create");
    await obsidian.shows("Add a cart", ".pace-review h1");
    expect(box.status().changes[0].tasks.map(({ title }) => title)).toEqual(["Store it", "Show it", "Test it"]);
  });

  it("shows what a plan file gives, with its warnings, and then imports it as a pending change", async () => {
    const box = new Sandbox();
    box.approved();
    put(join(box.repo, "openspec/changes/add-cart/tasks.md"), "## 1. Cart\n- [ ] 1.1 Store it\n- [?] 1.2 Show it\n");
    const obsidian = await open(box);
    obsidian.command("import-plan");
    await obsidian.fill("Plan file", "openspec/changes/add-cart/tasks.md");
    await obsidian.click("Preview", ".modal");
    await obsidian.shows("read as not started: 1.2", ".pace-import");
    expect(obsidian.text(".pace-import")).toContain("Store itShow it");
    expect(box.phases()).toEqual(["executing"]);
    await obsidian.click("Import", ".modal");
    await obsidian.shows("Imported from openspec/changes/add-cart/tasks.md", ".pace-review");
    expect(box.phases().sort()).toEqual(["executing", "pending"]);

    const typeUnder = (task, line) => box.rewrite("task.md", (text) => text.replace(task, `${task}\n  - ${line}`));
    typeUnder("Store it", "Admins only");
    obsidian.command("import-plan");
    await obsidian.fill("Plan file", "openspec/changes/add-cart/tasks.md");
    await obsidian.click("Preview", ".modal");
    await obsidian.shows("Admins only", ".pace-import > .pace-banner:first-child");
    typeUnder("Show it", "In euros");
    for (let clicks = 0; clicks < 2; clicks++) {
      await obsidian.click("Replace my edits");
      await obsidian.shows("changed while you were reading", ".modal");
    }
    box.rewrite("task.md", (text) => text.replace("\n  - In euros", ""));
    await obsidian.click("Replace my edits");
    await until(() => !box.read("task.md").includes("Admins only"));
    expect(box.read("implementation_plan.md")).toContain("Admins only");
  });

  it("links a synced folder to its repository, then confirms its marked changes together", async () => {
    const box = new Sandbox();
    box.approved();
    box.approved({ title: "Add search" });
    rmSync(box.store, { recursive: true });
    const obsidian = await open(box);
    await obsidian.click("Link a repository");
    await obsidian.fill("Repository folder", box.repo);
    await obsidian.click("Link");
    await obsidian.click("2 changes to confirm");
    expect(box.phases()).toEqual(["pending", "pending"]);
    await obsidian.click("Confirm 2 changes");
    await obsidian.shows("Nothing is waiting", ".pace-inbox");
    expect(box.phases()).toEqual(["executing", "executing"]);
  });

  it("follows artifacts that sit in a repository, and moves them into the vault", async () => {
    const box = new Sandbox();
    box.planned();
    for (const name of ["task.md", "implementation_plan.md"]) renameSync(box.artifact(name), join(box.repo, name));
    rmSync(box.artifacts, { recursive: true });
    const obsidian = await reviewing(box);
    box.rewrite(join(box.repo, "task.md"), (text) => text.replace("the limiter", "the throttle"));
    await obsidian.shows("Add the throttle", ".pace-tasks");
    await obsidian.click("Move artifacts into the vault");
    await obsidian.click("Move");
    await until(() => !obsidian.text(".pace-review").includes("in the repository"));
    expect(box.read("task.md")).toContain("the throttle");
    expect(existsSync(join(box.repo, "task.md"))).toBe(false);
  });

  it("shows stray writes, faults and a damaged registry, and recovers from that", async () => {
    const box = new Sandbox();
    const { session } = box.planned();
    const obsidian = await open(box);
    session.bash(`node -e "require('fs').writeFileSync('src/a.ts', '')"`);
    await obsidian.shows("A program changed src/a.ts", ".pace-project");
    box.rewrite("task.md", (text) => text.replace("- [ ] T-002", "```\n$&"));
    await obsidian.shows("task.md:", ".pace-project");
    const registry = join(box.store, "projects.json");
    const whole = box.read(registry);
    put(registry, "{");
    await obsidian.shows("projects.json is not a valid", ".pace-sidebar");
    put(registry, whole);
    await until(() => !obsidian.text(".pace-sidebar").includes("projects.json"));
  });

  it("follows Obsidian's language", async () => {
    const box = new Sandbox();
    box.planned().session.write("src/a.ts");
    const obsidian = await reviewing(box, "Rate-limit", { language: "zh" });
    expect(obsidian.text(".pace-inbox")).toMatch(/待你处理.*计划待批准/);
    expect(obsidian.text(".pace-denials > div > div")).toMatch(/src\/a\.ts门禁拒绝了这次写入。$/);
  });

  it("keeps an open History current when only a closed change's record changes", async () => {
    const box = new Sandbox();
    const { session, id } = box.approved({ checks: ["true"] });
    session.write("src/a.ts", "export {};\n");
    for (const args of [["task", "done", "T-001", "T-002"], ["verify"], ["close"]]) session.pace(args);
    const obsidian = await open(box);
    await obsidian.click("History");
    await obsidian.shows("Rate-limit", ".pace-closed");
    const record = join(box.store, "projects", "shop", "closed", `${id}.json`);
    put(`${record}.new`, JSON.stringify({ ...JSON.parse(box.read(record)), undone: true }));
    renameSync(`${record}.new`, record);
    await obsidian.shows("Undone", ".pace-closed");
  });
});
