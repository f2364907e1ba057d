import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { open } from "./obsidian.js";

describe("the control center", () => {
  it("lists a plan that was submitted while Obsidian was closed", async () => {
    const box = new Sandbox();
    box.planned();
    const obsidian = await open(box);
    expect(obsidian.text(".pace-need")).toBe("Rate-limit the login routePlan to approve · shop");
    const note = await obsidian.openNote("projects/shop/task.md");
    expect(note.editor.getValue()).toContain("T-001");
    box.planned({ title: "Second" });
    await obsidian.shows("PACE: 2 waiting", ".status-bar");
  });
});
