import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { putNote } from "../notes/vault.js";
import { until } from "../support/jsdom-host.js";
import { Sandbox } from "../support/sandbox.js";
import { open } from "./obsidian.js";

const inFront = (obsidian, path) => until(() => obsidian.app.workspace.getActiveFile()?.path === path);

describe("the note commands", () => {
  it("take a thought from new to a pending change, with its unsaved typing", async () => {
    const box = new Sandbox();
    box.session().start();
    const obsidian = await open(box);
    await obsidian.openNote("projects/shop/spec.md");
    obsidian.command("new-thought");
    await obsidian.fill("Title", "Faster search");
    await obsidian.click("Create");
    await inFront(obsidian, "thoughts/Faster search.md");
    const { editor } = obsidian.app.workspace.activeLeaf.view;
    expect(editor.getValue()).toContain('projects: ["shop"]');

    editor.setValue(`${editor.getValue()}\n- [ ] Measure first\n`);
    obsidian.command("plan-thought");
    await obsidian.shows("Faster search", ".pace-need");
    expect(box.status().changes).toMatchObject([{ phase: "pending", tasks: [{ title: "Measure first" }] }]);
  });

  it("suggest the project that a mistyped name means, and turn the thought into knowledge", async () => {
    const box = new Sandbox();
    box.session().start();
    const obsidian = await open(box);
    obsidian.command("new-thought");
    await obsidian.fill("Title", "Pools");
    await obsidian.fill("Projects", "shpo");
    await obsidian.click("Create");
    await obsidian.shows("No project is named “shpo”. Do you mean shop?", ".modal");
    await obsidian.click("Create");
    await inFront(obsidian, "thoughts/Pools.md");
    obsidian.command("thought-to-knowledge");
    await inFront(obsidian, "knowledge/Pools.md");
    const { editor } = await obsidian.openNote("thoughts/Pools.md");
    // The link that the bridge has written must reach the editor before the next command saves it.
    await until(() => editor.getValue().includes("knowledge: "));
    editor.setValue(`${editor.getValue()}\n\nTen at most.\n`);
    obsidian.command("thought-to-knowledge");
    await obsidian.shows("It lacked 1 paragraph", ".notice");
  });

  it("archive the note in front and lose no typing, and are not offered elsewhere", async () => {
    const box = new Sandbox();
    box.session().start();
    putNote(box, "knowledge/a.md", {});
    const obsidian = await open(box);
    await obsidian.openNote("projects/shop/spec.md");
    expect(obsidian.command("mark-archived")).toBe(false);
    const { editor } = await obsidian.openNote("knowledge/a.md");
    expect(obsidian.command("plan-thought")).toBe(false);
    editor.setValue(`${editor.getValue()}Typed.`);
    obsidian.command("mark-archived");
    await until(() => /status: archived[^]*Typed\./.test(box.read(join(box.vault, "knowledge/a.md"))));
  });
});

describe("a project's notes and findings in the sidebar", () => {
  function remembered() {
    const box = new Sandbox();
    box.planned().session.pace(["finding", "Clocks drift", "--summary", "Use the server's time"]);
    putNote(box, "knowledge/Pools.md", { summary: "Keep <b>them</b> small" });
    putNote(box, "knowledge/Elsewhere.md", { projects: "[blog]" });
    return box;
  }

  it("lists them, follows the notes, and promotes a finding", async () => {
    const box = remembered();
    const obsidian = await open(box);
    await obsidian.click("Notes and findings");
    await obsidian.shows("PoolsKeep <b>them</b> small", ".pace-notes-panel");
    expect(obsidian.text(".pace-notes-panel")).not.toContain("Elsewhere");

    putNote(box, "thoughts/Loose.md", { projects: "[]" });
    await obsidian.shows("Thoughts with no projectLoose", ".pace-notes-panel");

    await obsidian.click("Promote “Clocks drift”");
    await inFront(obsidian, "knowledge/Clocks drift.md");
    expect(box.read("findings.md")).toContain("[knowledge:: [[knowledge/Clocks drift]]]");
    await until(() => obsidian.all(".pace-notes-panel-row").length === 4);
    expect(obsidian.all('.pace-notes-panel [aria-label^="Promote"]')).toEqual([]);
  });

  it("shows the rest of a long list on a click, and promotes an adopted finding", async () => {
    const box = remembered();
    for (let at = 0; at < 13; at++) putNote(box, `knowledge/n${at}.md`, {});
    box.rewrite("findings.md", (text) => text.replace("[ ] Clocks", "[x] Clocks"));
    const obsidian = await open(box);
    await obsidian.click("Notes and findings");
    await obsidian.click("and 4 more");
    await until(() => obsidian.all(".pace-notes-panel-row").length === 15);
    await obsidian.click("Promote “Clocks drift”");
    await inFront(obsidian, "knowledge/Clocks drift.md");
  });

  it("previews exactly what the next session is told", async () => {
    const box = remembered();
    const obsidian = await open(box);
    await obsidian.click("Notes and findings");
    await obsidian.click("Preview the brief");
    await obsidian.shows("knowledge/Pools.md", ".pace-brief pre");
    expect(obsidian.text(".pace-brief pre")).toBe(box.session().start().context);
  });
});
