import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { until } from "../support/jsdom-host.js";
import { planText, put, Sandbox } from "../support/sandbox.js";
import { fileCard, reviewing } from "./obsidian.js";

const CODE = "one();\ntwo();\nthree();\n";
const card = fileCard("src/limiter.ts");

function written(plan) {
  const box = new Sandbox();
  const { session } = box.approved(plan);
  session.write("src/limiter.ts", CODE);
  return { box, session };
}

describe("a comment that is being typed", () => {
  it("keeps the keyboard and its caret while the agent writes, and its replacement through a Shift-click", async () => {
    const { box, session } = written();
    const obsidian = await reviewing(box);
    const { document, window } = obsidian;
    await obsidian.click("Comment on line 2", card);
    (await obsidian.fill("Comment", "Not this one", card)).setSelectionRange(3, 3);
    session.write("src/limiter.ts", `zero();\n${CODE}`);
    await obsidian.shows("zero", card);
    expect([document.activeElement.value, document.activeElement.selectionStart]).toEqual(["Not this one", 3]);

    await obsidian.click("Suggest a replacement", card);
    await obsidian.fill("Suggested replacement", "second();", card);
    const shiftClick = (line) =>
      obsidian
        .all(`[aria-label="Comment on line ${line}"]`)[0]
        .dispatchEvent(new window.MouseEvent("click", { shiftKey: true, bubbles: true }));
    shiftClick(4);
    await until(() => obsidian.all(".pace-suggestion")[0].value === "second();\nthree();");
    // These lines leave out one that the replacement is for.
    shiftClick(2);
    await obsidian.shows("second();", "[data-kind=unsent]");
  });

  it("stays in the review on Escape, and is added by Mod+Enter", async () => {
    const obsidian = await reviewing(written().box);
    const press = (field, key) =>
      field.dispatchEvent(new obsidian.window.KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }));
    await obsidian.click("Comment on line 2", card);
    await obsidian.click("Suggest a replacement", card);
    const field = await obsidian.fill("Suggested replacement", "second();", card);
    press(field, { key: "Escape" });
    expect(obsidian.document.activeElement).toBe(field);
    press(field, { key: "Enter", ctrlKey: true });
    await obsidian.shows("second();", "[data-kind=unsent]");
  });
});

describe("comments that are not sent yet", () => {
  it("show once they went with Sign off, and Close change says that it leaves them", async () => {
    const { box, session } = written({ checks: [] });
    session.pace(["task", "done", "T-001", "T-002"]);
    const obsidian = await reviewing(box);
    await obsidian.fill("Comment", "Watch the memory.", ".pace-dock");
    await obsidian.click("Sign off with 1 note", ".pace-dock");
    await obsidian.shows("Watch the memory.", ".pace-review header");

    await obsidian.fill("Comment", "One more thing.", ".pace-dock");
    await obsidian.click("Close change", ".pace-dock");
    await obsidian.shows("This does not send your 1 comment", ".modal");
    await obsidian.click("Close change");
    await obsidian.shows("Closed on", ".pace-review header");
    expect(obsidian.text(".pace-review header")).toContain("Watch the memory.");
    expect(obsidian.text(".pace-dock")).toContain("Send back (1)");
  });

  it("follow a project's new name, and do not pass to a new plan with a deleted one's ID", async () => {
    const box = new Sandbox();
    const { session } = box.planned();
    const obsidian = await reviewing(box);
    const { id } = box.status().changes[0];
    await obsidian.fill("Comment", "Use Redis.");
    await until(() => existsSync(join(box.store, "projects", "shop", "changes", `${id}.drafts.json`)));
    await obsidian.app.fileManager.renameFile(obsidian.app.vault.getFolderByPath("projects/shop"), "projects/web");
    await obsidian.click("Plan to approve · web", ".pace-inbox");
    await obsidian.shows(`web / ${id}`, ".pace-review");
    await obsidian.shows("Use Redis.", ".pace-dock");

    for (const name of ["task.md", "implementation_plan.md"])
      put(join(box.vault, "projects", "web", name), "<!-- ARCHIVE -->\n");
    expect(session.pace(["new"], planText({ title: "Add search" }))).toMatchObject({ status: 0 });
    await obsidian.shows("Add search", ".pace-review h1");
    expect(obsidian.text(".pace-review")).toContain(id);
    expect(obsidian.text(".pace-dock")).not.toContain("Use Redis.");

    await obsidian.fill("Comment", "Use an index.");
    const kept = join(box.store, "projects", "web", "changes", `${id}.drafts.json`);
    await until(() => existsSync(kept) && box.read(kept).includes("Use an index."));
    put(join(box.vault, "projects", "web", "implementation_plan.md"), "<!-- ARCHIVE -->\n");
    put(join(box.vault, "projects", "web", "task.md"), `### ${id}: Dark mode\n\n- [ ] Add it\n\n<!-- ARCHIVE -->\n`);
    await obsidian.shows("Dark mode", ".pace-review h1");
    expect(obsidian.text(".pace-dock")).not.toMatch(/Use an index|\(1\)/);
  });
});

it("does not reject a revision that arrived while the dialog was open", async () => {
  const box = new Sandbox();
  const { session } = box.planned();
  const obsidian = await reviewing(box);
  await obsidian.click("Reject", ".pace-dock");
  await obsidian.fill("Reason", "Too broad.");
  session.pace(["revise"], planText({ tasks: ["Only the limiter"] }));
  await obsidian.click("Reject");
  await obsidian.shows("changed", ".modal [role=alert]");
  expect(box.phases()).toEqual(["pending"]);
});

it("says in the review which hand edits the agent overrode, until the person answers", async () => {
  const box = new Sandbox();
  const { session, id } = box.planned();
  box.rewrite("task.md", (text) => text.replace("with tests", "$&\n  - ???"));
  for (const status of [1, 0]) expect(session.pace(["revise"], planText()).status).toBe(status);
  const obsidian = await reviewing(box);
  expect(obsidian.text(".pace-plan .pace-banner")).toMatch(/left out lines that you typed.*T-002: +- \?\?\?/);
  session.type(`approve ${id}`);
  await until(() => !obsidian.text(".pace-review").includes("left out"));
});
