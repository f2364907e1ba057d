import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { sendBack } from "../../hook-bridge/actions/answers/work";
import { anchorAt } from "../../hook-bridge/protocol/work/anchors";
import { keepDrafts } from "../../hook-bridge/store/changes/drafts";
import { vaultText } from "../needs/needs.js";
import { projectIn } from "../notes/places.js";
import { put, Sandbox } from "../support/sandbox.js";

it.each(["Obsidian", "the terminal"])(
  "keeps a commented line out of the vault and gives it to the agent, sent from %s",
  async (place) => {
    const box = new Sandbox();
    const { session, id } = box.approved();
    const code = 'const password = "hunter2";';
    session.write("src/limiter.ts", `first();\n${code}\n`);
    const about = { file: "src/limiter.ts", lines: { from: 1, to: 1 }, code, anchor: anchorAt([code], 1) };
    const comments = [{ ...about, text: "Read it from the environment", suggestion: "const password = env.SECRET;" }];
    keepDrafts(projectIn(box), id, comments);
    expect(vaultText(box)).not.toContain("const password");
    if (place === "Obsidian") await sendBack(projectIn(box), { id, door: "obsidian", comments });
    else session.type("changes See the comment");
    expect(vaultText(box)).not.toContain("const password");
    expect(session.pace(["show", id]).stdout).toContain("On src/limiter.ts:2: Read it from the environment");
    expect(session.pace(["show", id]).stdout).toMatch(/hunter2[^]*env\.SECRET/);
    if (place === "Obsidian") expect(session.fire("UserPromptSubmit", { prompt: "Go on." }).context).toContain(code);
  },
);

describe("comments that were never sent", () => {
  it.each([
    ["go with the approval of their plan", false],
    ["do not go with another plan that gets the ID of their deleted one", true],
  ])("%s", (_, deleted) => {
    const box = new Sandbox();
    const first = box.planned();
    const drafts = { version: 1, comments: [{ text: "Keep the old limiter" }] };
    put(join(box.store, "projects", "shop", "changes", `${first.id}.drafts.json`), JSON.stringify(drafts));
    if (deleted)
      for (const name of ["task.md", "implementation_plan.md"]) box.rewrite(name, () => "<!-- ARCHIVE -->\n");
    const { session, id } = deleted ? box.planned({ title: "Add search" }) : first;
    expect(id).toBe(first.id);
    const { context } = session.type(`approve ${id}`);
    expect(context).toContain(`Approved ${id}`);
    expect(context.includes("Keep the old limiter")).toBe(!deleted);
  });

  const typed = (box, id) => {
    box.rewrite("task.md", () => `### ${id}: Add search\n\n- [ ] Index it\n\n<!-- ARCHIVE -->\n`);
    box.rewrite("implementation_plan.md", () => "<!-- ARCHIVE -->\n");
  };
  it.each([
    ["do not go with a plan typed by hand under the ID of their deleted one", typed, false],
    [
      "go with their plan under another title",
      (box) => box.rewrite("task.md", (text) => text.replace(/(### CHG.*?: ).*/, "$1New")),
      true,
    ],
    [
      "go with a revision that keeps no word",
      (box, id) => box.session().pace(["revise", id], "# New\n- [ ] Other"),
      true,
    ],
  ])("%s", (_, edit, go) => {
    const box = new Sandbox();
    const { session, id } = box.planned();
    keepDrafts(projectIn(box), id, [{ text: "Keep the old limiter" }]);
    edit(box, id);
    session.type(`show ${id}`);
    const { context } = session.type(`approve ${id}`);
    expect([context.includes(`Approved ${id}`), context.includes("Keep the old limiter")]).toEqual([true, go]);
  });
});
