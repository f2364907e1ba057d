import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { until } from "../support/jsdom-host.js";
import { put, Sandbox } from "../support/sandbox.js";
import { showReading } from "./editor-reading-view.js";
import { open } from "./obsidian.js";

const TASKS = "projects/shop/task.md";
const PLAN = "projects/shop/implementation_plan.md";

describe("an artifact in the editor", () => {
  it("shows each change's phase, progress and next action as they move, and edits nothing", async () => {
    const box = new Sandbox();
    const { session, id } = box.planned({ checks: [] });
    const obsidian = await open(box);
    const note = await obsidian.openNote(TASKS);
    await obsidian.shows(`${id}: Rate-limit the login routePending0/2Review the plan`, ".pace-line-change");
    expect(obsidian.text(".pace-line-archive")).toMatch(/^<!-- ARCHIVE -->Archive/);
    expect(note.editor.getValue()).toBe(box.read("task.md"));

    session.type("approve");
    session.pace(["task", "done", "T-001"]);
    await obsidian.shows("Executing1/2Next: T-002", ".pace-mark-change");
    session.pace(["task", "done", "T-002"]);
    await obsidian.click("Sign off", ".cm-editor");
    const [review] = await until(
      () =>
        obsidian.all('[data-type="pace-review"]').length > 0 && obsidian.app.workspace.getLeavesOfType("pace-review"),
    );
    await vi.waitFor(() => expect(review.getViewState().state).toMatchObject({ project: "shop", change: id }), 20_000);
    expect(box.phases()).toEqual(["verifying"]);
  });

  it("shows a flag that comes after the last task, and that work which was sent back awaits replies", async () => {
    const box = new Sandbox();
    const { session } = box.approved({ scope: ["src/**", "package.json"], checks: [] });
    session.pace(["task", "done", "T-001", "T-002"]);
    const obsidian = await open(box);
    await obsidian.openNote(TASKS);
    await obsidian.shows("Verifying2/2Sign off", ".pace-mark-change");
    session.write("package.json", JSON.stringify({ dependencies: { "left-pad": "1.3.0" } }));
    await obsidian.shows("VerifyingFlagged2/2Sign off", ".pace-mark-change");
    session.type("changes Do without that package.");
    await obsidian.shows("Executing2/2Awaiting replies", ".pace-mark-change");
  });

  it("flags a fault on its line before it is saved, until it is mended", async () => {
    const box = new Sandbox();
    box.planned();
    const obsidian = await open(box);
    const { editor } = await obsidian.openNote(TASKS);
    const clean = editor.getValue();
    editor.setValue(clean.replace("T-002", "T-001"));
    await obsidian.shows("Cover it with testsT-001 is used twice", ".pace-line-fault");
    editor.setValue(clean);
    await until(() => obsidian.all(".pace-mark-fault").length === 0 && obsidian.all(".pace-mark-change").length === 1);
  });

  it.each([
    ["task.md", "### CHG-2026011-01: Dark mode", "Dark modeThis heading names no change"],
    ["implementation_plan.md", "### CHG-20260101-02 Dark mode", "Dark modeCHG-20260101-02 is not in task.md"],
  ])("marks a plan that is typed into %s under %s", async (name, heading, mark) => {
    const box = new Sandbox();
    box.planned();
    const obsidian = await open(box);
    const { editor } = await obsidian.openNote(`projects/shop/${name}`);
    editor.setValue(editor.getValue().replace("<!-- ARCHIVE", `${heading}\n\n- [ ] Add it\n\n$&`));
    await obsidian.shows(mark, ".pace-line-fault");
  });

  it("leaves another note of the same name alone", async () => {
    const box = new Sandbox();
    box.planned();
    put(box.artifact("old/task.md"), box.read("task.md"));
    const obsidian = await open(box);
    await obsidian.openNote("projects/shop/old/task.md");
    expect(obsidian.all(".pace-mark, .pace-boxes")).toEqual([]);
    await obsidian.openNote(TASKS);
    expect(obsidian.all(".cm-content.pace-boxes")).toHaveLength(1);
  });

  it("flags nothing in the editor of a table cell", async () => {
    const box = new Sandbox();
    box.planned();
    const obsidian = await open(box);
    const cell = (await obsidian.openNote(TASKS)).editCell("Some words");
    expect(cell.contentDOM.textContent).toBe("Some words");
    cell.destroy();
  });

  it("speaks Obsidian's language", async () => {
    const box = new Sandbox();
    box.planned();
    const obsidian = await open(box, { language: "zh" });
    await obsidian.openNote(PLAN);
    await obsidian.shows("待批准0/2审阅计划", ".pace-mark-change");
  });

  it("names faults in that language too, also those that come from the cache of a long file", async () => {
    const box = new Sandbox();
    box.planned();
    box.rewrite("task.md", (text) => `${text.replace("T-002", "T-001")}${"Long ago.\n".repeat(4000)}`);
    put(box.artifact("task (1).md"), "A copy.");
    await until(() => box.phases() && existsSync(join(box.store, "projects/shop/board.json")));
    const obsidian = await open(box, { language: "zh" });
    expect(obsidian.text(".pace-sidebar")).toMatch(
      /task\.md:\d+: T-001 被使用了两次.*task \(1\)\.md: .*合并到 task\.md/,
    );
    await obsidian.openNote(TASKS);
    await obsidian.shows("T-001 被使用了两次", ".pace-mark-fault");
  });
});

describe("an artifact in Reading view", () => {
  it("gets the same marks, and keeps them current until it closes", async () => {
    const box = new Sandbox();
    const { session } = box.planned();
    box.rewrite("task.md", (text) => text.replace("[ ] T-002", "[?] T-002"));
    const obsidian = await open(box);
    await showReading(TASKS, obsidian.window);
    expect(obsidian.text("h3 .pace-mark")).toBe("Pending0/2Review the plan");
    expect(obsidian.text('li[data-task="?"] .pace-mark')).toContain("[?] counts as not started");
    expect(obsidian.text(".pace-mark-archive + h2")).toBe("Finished");

    session.type("approve");
    await until(() => obsidian.text("h3 .pace-mark") === "Executing0/2Next: T-001");
    obsidian.window.closeReading();
    session.pace(["task", "done", "T-001"]);
    await obsidian.shows("1/2", ".pace-sidebar");
    expect(obsidian.text("h3 .pace-mark")).toContain("0/2");
  });

  it("shows the files and the checks as lists of text", async () => {
    const box = new Sandbox();
    const checks = ["echo '<img src=x>' **", "npm\u200b test"];
    box.planned({ scope: ["src/**", "tests/*"], checks });
    const obsidian = await open(box);
    await showReading(PLAN, obsidian.window);
    const entries = obsidian.all(".pace-fence li").map(({ textContent }) => textContent);
    expect(entries).toEqual(["src/**", "tests/*", checks[0], "npmU+200B test"]);
  });
});
