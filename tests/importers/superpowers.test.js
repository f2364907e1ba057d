import { describe, expect, it } from "vitest";
import { md, PLANS, read, titles } from "./plans.js";

describe("a Superpowers plan", () => {
  it("gives its title, reasons, ticks, files and passing commands", () => {
    expect(read(PLANS.superpowers)).toMatchObject({
      format: "superpowers",
      strategy: "test-first",
      warnings: [],
      draft: {
        title: "Export Implementation Plan",
        prose:
          "**Goal:** Let people take their data away.\n\n## Chunk 1: Core\n\n## Self-Review\n\nNothing is left open.",
        tasks: [
          { title: "Write rows", status: "/", details: expect.stringMatching(/^Source: Task 1\n\n\*\*Files[^]*PASS$/) },
          { title: "Describe it", status: "x" },
        ],
        scope: ["src/export.ts", "src/cli.ts", "tests/export.test.ts", "README.md"],
        checks: ["npx vitest run tests/export.test.ts"],
      },
    });
  });

  it.each([
    ["### Task 2.5: One", "### Task 6b: Two"],
    ["### Task A1: One", "### Task B: Two"],
    ["## Task 1 — One", "## TASK 2. Two"],
    ["### **Task 1: One**", "### ✅ **Task 2:** Two"],
    ["### 任务 1：One", "### 任务2：Two"],
    ["### Tâche 1 : One", "### Задача 2: Two"],
    ["## Task 1: One\n### Task 1.1: Part", "## Task 2: Two\n## Task 1 results"],
    ["## Phase 1: Empty\n## CHG-A\n### Task 1: One", "## 阶段 2\n### Task 2: Two"],
    ["> For Claude: go\n## Fase 1: All\n### Tehtävä 1: One", "### Tehtävä 2: Two"],
    ["### Task 1: One\n´´´md\n### Task 9: Quoted\n´´´", "### Task 2: Two"],
    ["### Task 1: One\n´´´markdown\n´´´sh\nls\n´´´\n## Usage\n´´´", "### Task 2: Two\n´´´sh\nls\n´´´"],
  ])("finds the tasks in %j and %j", (one, two) => {
    const imported = read(md("# Plan", one, "", two));
    expect([imported.format, titles(imported)]).toEqual(["superpowers", ["One", "Two"]]);
  });

  it("keeps a heading that leaks from a quoted file inside its task", () => {
    const quoted = ["´´´markdown", "´´´", "## Usage", "´´´", "´´´"];
    const { draft } = read(
      md("### Task 1: One", "**Step 1: Write**", ...quoted, "**Step 2: Commit**", "## Notes", "Late."),
    );
    expect(draft.tasks[0].details).toMatch(/## Usage[^]*Commit\*\*$/);
    expect(draft.prose).toBe("## Notes\nLate.");
  });

  it("warns of a fence that is never closed, by its line in the file", () => {
    const { warnings } = read(md("---", "a: b", "---", "### Task 1: One", "´´´js", "### Task 2: Hidden"));
    expect(warnings).toEqual([expect.stringContaining("line 5 is never closed")]);
  });

  it.each([
    ["**文件：**\n\n* 创建：´lib/a.js´（第 4-7 行）", ["lib/a.js"]],
    ["**Files:** ´a.ts´, ´b.ts´", ["a.ts", "b.ts"]],
    ["**Files:**\n- Modify: 10 files in ´./src/configs/´", ["src/configs/**"]],
    ["**Files:**\n- Create: ´db/<timestamp>_add.sql´", ["db/*_add.sql"]],
    ["**Files:**\n- Modify: ´app/(shop)/[id]/page.tsx#L4´", ["app/(shop)/[id]/page.tsx"]],
    ["**Files:**\n- Modify: ´src\\a.cs´ and ´Makefile´", ["src/a.cs", "Makefile"]],
    ["**Files:**\n- Modify: ´/home/me/a.ts´\n- Modify: ´../b.ts´\n- None", []],
    ["**Files:** ´lib/a.py´; ´lib/b.py´ (new)", ["lib/a.py", "lib/b.py"]],
    ["**Files:** lib/a.py; lib/b.py and lib/c.py, modelled on lib/d.py", ["lib/a.py", "lib/b.py", "lib/c.py"]],
    ["See ´src/a.ts´.", []],
  ])("reads the files of %j", (files, scope) => {
    expect(read(md("### Task 1: One", files)).draft.scope).toEqual(scope);
  });

  it("adds the files that a task without a list names, but not those in its commands or code", () => {
    const unlisted = ["Raise the limit in ´lib/b.ts´.", "Run: ´npx vitest run t/b.test.ts´", "´´´", "lib/c.ts", "´´´"];
    const text = md("### Task 1: One", "**Files:** ´lib/a.ts´", "### Task 2: Two", ...unlisted);
    expect(read(text).draft.scope).toEqual(["lib/a.ts", "lib/b.ts"]);
  });

  it("has no scope when most tasks list no files", () => {
    const text = md("### Task 1: One", "**Files:** ´a.ts´", "### Task 2: Two", "### Task 3: Three");
    expect(read(text).draft.scope).toEqual([]);
  });
});
