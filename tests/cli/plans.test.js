import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { planText, put, Sandbox } from "../support/sandbox.js";

const tasksOf = (box) => box.status().changes[0].tasks.map(({ id, status, title }) => `[${status}] ${id} ${title}`);

describe("pace new", () => {
  it("writes the task group, the index line and a detail section without boxes", () => {
    const box = new Sandbox();
    const { id } = box.planned();
    expect(id).toMatch(/^CHG-\d{8}-01$/);
    expect(box.read("task.md")).toContain(
      `### ${id}: Rate-limit the login route\n\n- [ ] T-001 Add the limiter\n- [ ] T-002 Cover it with tests\n`,
    );
    const plan = box.read("implementation_plan.md");
    expect(plan.match(/^- \[.*/gm)).toEqual([`- [ ] ${id} Rate-limit the login route #change [tasks:: T-001~T-002]`]);
    expect(plan).toContain("A token bucket is enough.\n\n```pace-files\nsrc/**\n```\n\n```pace-verify\ntrue\n```");
    expect(box.status()).toEqual({
      project: "shop",
      root: box.repo,
      artifacts: box.artifacts,
      gate: "closed",
      closed: [],
      changes: [
        {
          id,
          title: "Rate-limit the login route",
          phase: "pending",
          branch: "main",
          after: null,
          flags: [],
          checks: [{ command: "true", passed: null, tests: null, newFailures: null }],
          proof: null,
          tasks: [
            { id: "T-001", title: "Add the limiter", status: " ", noticed: null },
            { id: "T-002", title: "Cover it with tests", status: " ", noticed: null },
          ],
        },
      ],
    });
  });

  it.each([
    ["CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["other bullets", (text) => text.replace("- [", "* [").replace("- [", "2. [")],
    ["properties and blank lines on top", (text) => `---\ntitle: x\n---\n\n\n${text}`],
  ])("reads a plan with %s like a clean one", (_, saved) => {
    const box = new Sandbox();
    box.cli(["new"], { input: saved(planText()) });
    expect(tasksOf(box)).toEqual(["[ ] T-001 Add the limiter", "[ ] T-002 Cover it with tests"]);
    expect(box.read("implementation_plan.md")).toMatch(
      /route\n\nA token bucket is enough\.\n\n```pace-files\nsrc\/\*\*\n```/,
    );
  });

  it("refuses what is no plan, with the cause, and creates nothing", () => {
    const box = new Sandbox();
    const refusals = [
      ["", 2, "standard input"],
      ["- [ ] A task", 1, "no title"],
      ["# Title\nProse", 1, "no task"],
      ["# Title\n```\n- [ ] Hidden", 1, "line 2 of the plan is never closed"],
      [planText() + "x".repeat(1024 * 1024), 1, "1 MB"],
      [Buffer.from("# Größe\n- [ ] A", "latin1"), 1, "not UTF-8"],
    ];
    for (const [input, status, cause] of refusals)
      expect(box.cli(["new"], { input })).toMatchObject({ status, stderr: expect.stringContaining(cause) });
    expect(box.read("task.md")).toBeUndefined();
  });

  it("takes a one-line fix through one command and one approval, and closes it as unchecked", () => {
    const box = new Sandbox();
    const session = box.session();
    expect(session.pace(["new", "--hotfix"], "Fix the typo in a.ts").stdout).toMatch(/Created HOTFIX-\d{8}-01/);
    session.type("approve");
    expect(session.edit("src/a.ts", "1", "2").decision).toBe("pass");
    session.pace(["task", "done", "T-001"]);
    expect(session.stop().decision).toBe("pass");
    expect(box.phases()).toEqual([]);
    expect(box.read("walkthrough.md")).toMatch(/unchecked/i);
  });

  it("uses the Chinese templates under language: zh", () => {
    const box = new Sandbox({ settings: { language: "zh" } });
    box.approved();
    expect([box.read("task.md"), box.phases()]).toEqual([expect.stringContaining("任务"), ["executing"]]);
  });
});

describe("pace revise", () => {
  it("keeps the IDs and ticks of unchanged tasks, and needs approval again only for a change", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    session.pace(["task", "done", "T-001"]);
    session.pace(["revise"], planText());
    expect(box.phases()).toEqual(["executing"]);
    session.pace(["revise"], planText({ tasks: ["Measure first", "Add the limiter"] }));
    expect([box.phases(), tasksOf(box)]).toEqual([["stale"], ["[ ] T-003 Measure first", "[x] T-001 Add the limiter"]]);
  });
});

describe("pace task", () => {
  it("needs a reason to block or skip, changes no box on a wrong ID, and keeps the line ends", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    box.rewrite("task.md", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`);
    const before = box.read("task.md");
    expect(
      [
        ["skip", "T-001"],
        ["finish", "T-001"],
        ["done", "T-001", "T-099"],
      ].map((words) => session.pace(["task", ...words]).status),
    ).toEqual([2, 2, 1]);
    session.pace(["task", "skip", "t-2", "--reason", "Covered\nalready"]);
    expect(box.read("task.md")).toBe(
      before.replace("[ ] T-002 Cover it with tests", "[-] T-002 Cover it with tests [reason:: Covered already]"),
    );
    expect(box.phases()).toEqual(["executing"]);
  });
});

describe("pace import", () => {
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
  const FILE = `docs/plans/${daysAgo(1)}-export.md`;
  const PLAN =
    "# Export Implementation Plan\n\n**Goal:** Export orders.\n\n### Task 1: Write the exporter\n\n**Files:**\n- Create: `src/export.ts`\n\nRun: `npm test`\nExpected: PASS\n";

  it("is named in the brief and the denial until the plan is imported, and revises on a second import", () => {
    const box = new Sandbox({ files: { [FILE]: PLAN } });
    const session = box.session();
    for (const text of [session.start().context, session.write("src/export.ts").reason])
      expect(text).toContain(`pace import ${FILE}`);
    expect(session.pace(["import", FILE]).stdout).toMatch(
      /Source: docs.*Suggested way.*\nCreated CHG-\d+-01 \(T-001\)/,
    );
    expect(box.session().start().context).not.toContain("pace import");
    put(join(box.repo, FILE), `${PLAN}\n### Task 2: Add the button\n`);
    expect(session.pace(["import", FILE]).stdout).toContain("Revised");
    expect([box.phases(), tasksOf(box)]).toEqual([
      ["pending"],
      ["[ ] T-001 Write the exporter", "[ ] T-002 Add the button"],
    ]);
  });

  it("prints JSON and writes nothing on a dry run, and exits 1 for a file with no tasks", () => {
    const box = new Sandbox({ files: { [FILE]: PLAN, "docs/plans/2026-01-01-x-design.md": "# Design\n\nIdeas.\n" } });
    expect(JSON.parse(box.cli(["import", FILE, "--dry-run", "--json"]).stdout)).toEqual({
      title: expect.stringContaining("Export"),
      format: "superpowers",
      tasks: [{ title: "Write the exporter" }],
      files: ["src/export.ts"],
      checks: ["npm test"],
    });
    expect(box.cli(["import", "docs/plans/2026-01-01-x-design.md"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/task/),
    });
    expect(box.read("task.md")).toBeUndefined();
  });

  it("approves a Superpowers plan under autoApproveImports, but asks before its checks run", () => {
    const session = new Sandbox({ files: { [FILE]: PLAN }, settings: { autoApproveImports: true } }).session();
    session.pace(["import", FILE]);
    expect(session.write("src/export.ts").decision).toBe("pass");
    expect(session.tool("Bash", { command: "pace verify" })).toMatchObject({
      decision: "ask",
      reason: expect.stringContaining("npm test"),
    });
  });

  it("presses neither old plans nor synced ones on the model", () => {
    const old = Array.from({ length: 20 }, (_, index) => [`docs/plans/${daysAgo(10 + index)}-old.md`, PLAN]);
    const box = new Sandbox({
      files: { ...Object.fromEntries(old), [FILE]: PLAN, ".pace/synced-plans": `${FILE.split("/").pop()}\r\n` },
    });
    const session = box.session();
    expect(session.start().context + session.write("src/a.ts").reason).not.toContain("docs/plans");
    expect([box.approved().session.write("src/a.ts").decision, box.phases()]).toEqual(["pass", ["executing"]]);
  });
});
