import { describe, expect, it } from "vitest";
import { open } from "../plugin/obsidian.js";
import { Sandbox } from "../support/sandbox.js";

describe("the sidebar", () => {
  it("approves plans together, shows their order, and changes it without ending an approval", async () => {
    const box = new Sandbox();
    const { session, id } = box.planned({ title: "Schema" });
    session.pace(["new", "--after", id], "# API\n- [ ] Add the route\n");
    session.pace(["new"], "# Docs\n- [ ] Write them\n");
    const obsidian = await open(box);
    await obsidian.click("Actions for shop");
    await obsidian.click("Approve plans together");
    await obsidian.shows("Add the route", ".modal");
    await obsidian.click("Approve 3 plans");
    await obsidian.shows("Queued", ".pace-project-body");
    const rows = () => obsidian.all(".pace-change").map(({ textContent }) => textContent.replace(/main$/, ""));
    expect(rows()).toEqual(["SchemaNext0/2", "APIOn hold0/1After “Schema”", "DocsQueued0/1"]);
    expect(session.fire("UserPromptSubmit", { prompt: "Go" }).context).toContain(`${id} is approved, with T-001`);

    await obsidian.click("Change the order of “Schema”");
    expect(obsidian.text(".menu")).toBe("After “Docs”");
    await obsidian.click("After “Docs”", ".menu");
    await obsidian.shows("DocsNext", ".pace-project-body");
    expect(rows().map((row) => row.slice(0, 3))).toEqual(["Doc", "Sch", "API"]);
    await obsidian.click("Change the order of “API”");
    await obsidian.click("Wait for no other change");
    await obsidian.shows("APINext", ".pace-project-body");
    expect(box.phases()).toEqual(["executing", "executing", "on-hold"]);
  });
});
