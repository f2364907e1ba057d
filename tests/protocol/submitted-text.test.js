import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { samePlan } from "../../hook-bridge/protocol/plan/meaning";
import { isListed } from "../../hook-bridge/protocol/plan/scope";
import { read } from "../importers/plans.js";
import { boardOf, changeOf, filesOf, ID, revised } from "./plan-files.js";

const planOf = (titles, title = "A plan") => [`# ${title}`, ...titles.map((each) => `- [ ] ${each}`)].join("\n");
const tasksOf = (files) => changeOf(files).tasks.map(({ id, title }) => `${id} ${title}`);

describe("what is submitted", () => {
  const LOOKALIKES = [
    ...["^19", "^next", "\\^abc", "T-800", "**T-900:**", "#task", "#bug", "⏫", "📅 2027-01-05", "✅ 2026-01-02"],
    ...["[reason:: x]", "\\[reason:: x]", "`[reason:: x]`", "[completion:: 2026-01-02]", "(cancelled:: soon)"],
    ...["[tasks:: T-1]", "CHG-20260101-01", "-", ":", "`", "(new)", "react", "登录"],
  ];
  const text = fc.array(fc.constantFrom(...LOOKALIKES), { minLength: 1, maxLength: 4 }).map((list) => list.join(" "));
  const titles = fc.array(
    text.filter((title) => !/^(?:#\w+ )?\**T-\d+\S*$/.test(title)),
    { minLength: 1, maxLength: 3 },
  );

  it("is what is read back", () => {
    fc.assert(
      fc.property(titles, text, (submitted, title) => {
        const { changes, faults } = boardOf(filesOf(planOf(submitted, title)));
        expect([faults, changes[0].title, changes[0].detail]).toEqual([[], title, ""]);
        expect(changes[0].tasks.map((task) => task.title)).toEqual(submitted);
      }),
      { numRuns: 1000 },
    );
  });

  it("is what is read back after a revision, which ends the approval", () => {
    const word = fc.constantFrom("^19", "^20", "^next", "✅ 2026-01-02", "[reason:: x]", "[reason:: y]", "T-800");
    fc.assert(
      fc.property(fc.uniqueArray(word, { minLength: 2, maxLength: 2 }), ([one, other]) => {
        const before = filesOf(planOf([`Use ${one}`]));
        const after = revised(before, planOf([`Use ${other}`]));
        expect(changeOf(after).tasks.map(({ title }) => title)).toEqual([`Use ${other}`]);
        expect(samePlan(changeOf(before), changeOf(after))).toBe(false);
      }),
    );
  });

  it("may number its tasks, and name an earlier one by its ID", () => {
    const files = filesOf(planOf(["T-011 Add it", "T-012: Test it"]));
    expect(tasksOf(files)).toEqual(["T-001 Add it", "T-002 Test it"]);
    expect(tasksOf(revised(files, planOf(["Add it", "T-001 follow-up", "T-002 Test it well"])))).toEqual([
      "T-001 Add it",
      "T-100 T-001 follow-up",
      "T-002 Test it well",
    ]);
  });

  it("keeps the reason of a task that is submitted as skipped", () => {
    const [task] = changeOf(filesOf("# A plan\n- [-] Test it [reason:: QA does]")).tasks;
    expect(task).toMatchObject({ title: "Test it", status: "-", reason: "QA does" });
  });
});

describe("importing again after the numbers have shifted", () => {
  const source = (groups) =>
    Object.entries(groups)
      .flatMap(([group, tasks], at) => [
        `## ${at + 1}. ${group}`,
        ...tasks.map((task, index) => `- [ ] ${at + 1}.${index + 1} ${task}\n  - [ ] ${at + 1}.${index + 1}.1 A step`),
      ])
      .join("\n");
  const draftOf = (groups) => read(source(groups), "openspec/changes/cart/tasks.md").draft;

  it("keeps each unchanged task's ID, tick and reason, also among tasks of one title", () => {
    const files = filesOf(draftOf({ Model: ["Add the table", "Write tests"], Screen: ["Write tests"] }));
    const tasks = files.tasks
      .replace("[ ] T-001", "[x] T-001")
      .replace("[ ] T-002", "[x] T-002")
      .replace(/\[ \] (T-003.*)/, "[-] $1 [reason:: QA does]");
    const shifted = {
      Setup: ["Write tests"],
      Model: ["Back up", "Add the table", "Write tests"],
      Screen: ["Write tests"],
    };
    const after = changeOf(revised({ ...files, tasks }, draftOf(shifted))).tasks;
    expect(after.map(({ id, status, reason }) => [id, status, reason])).toEqual([
      ["T-100", " ", undefined],
      ["T-101", " ", undefined],
      ["T-001", "x", undefined],
      ["T-002", "x", undefined],
      ["T-003", "-", "QA does"],
    ]);
    expect(after[2].details).toContain("Source: 2.2");
  });
});

describe("a plan that is typed where it is not read", () => {
  const FILES = filesOf("# A plan\n- [ ] A task\n```pace-files\nsrc/**\n```");
  const faultsWith = (file, before, typed) =>
    boardOf({ ...FILES, [file]: FILES[file].replace(before, `${typed}\n\n$&`) }).faults.map(({ sentence }) => [
      sentence.code,
      sentence.values.id,
    ]);
  const [TOP, END] = ["### CHG", "<!-- ARCHIVE"];

  it.each([
    ["tasks", END, "### CHG-2026031-02: Dark mode\n\n- [ ] Add it", ID],
    ["tasks", END, "###CHG-20260301-02 Dark mode", ID],
    ["tasks", END, "### Dark mode\n\n- [ ] T-009 Add it", ID],
    ["tasks", TOP, "### CGH-20260301-02: Dark mode\n\n- [ ] Add it", ""],
    ["tasks", END, "## Dark mode\n\n- [ ] Add it", ""],
    ["plan", END, "### Dark mode\n\n```pace-files\nui/**\n```", ID],
    ["plan", TOP, "### Dark mode\n\n- [ ] Add it", ""],
  ])("in %s, before %s, is marked: %j", (file, before, typed, joins) => {
    expect(faultsWith(file, before, typed)).toContainEqual(["mistyped-heading", joins]);
  });

  it("is marked if it is only in the implementation plan", () => {
    const typed = "### CHG-20260301-02 Dark mode\n\n- [ ] Add it";
    expect(faultsWith("plan", TOP, typed)).toEqual([["only-in-plan", "CHG-20260301-02"]]);
  });

  it.each([
    ["tasks", END, "#### Later\n\n- [ ] T-009 Add it"],
    ["plan", END, "### Notes\n\nAsk Ann."],
    ["plan", "```pace-files", "### Scope"],
  ])("is not seen in %s, before %s, in %j", (file, before, typed) => {
    expect(faultsWith(file, before, typed)).toEqual([]);
  });
});

it.each([
  ["app/(auth)/*.tsx", "app/(auth)/login.tsx", "app/auth/login.tsx"],
  ["app/[id]/*.tsx", "app/[id]/page.tsx", "app/i/page.tsx"],
  ["app/[post-id]/**/*.ts", "app/[post-id]/a/b.ts", "app/p/a/b.ts"],
  ["**/[[...slug]]/*", "app/[[...slug]]/page.tsx", "app/s/page.tsx"],
  ["app/@modal/(.)photo/*", "app/@modal/(.)photo/page.tsx", "app/@modal/.photo/page.tsx"],
  ["app/(..)(..)[id]/*", "app/(..)(..)[id]/page.tsx", "app/....i/page.tsx"],
  ["pages/*/[id].{ts,vue}", "pages/a/[id].vue", "pages/a/d.vue"],
  ["routes/(app)/[id=int]/+*.svelte", "routes/(app)/[id=int]/+page.svelte", "routes/app/i/+page.svelte"],
  ["routes/($lang).*.tsx", "routes/($lang).cart.tsx", "routes/en.cart.tsx"],
  ["app/\\(auth\\)/*", "app/(auth)/a.ts", "app/auth/a.ts"],
  ["src/*.[ch]", "src/a.h", "src/a.o"],
  ["src/[a-c]/*", "src/b/x.ts", "src/d/x.ts"],
  ["src/*.@(ts|js)", "src/a.js", "src/a.py"],
])("the scope %s lists %s, and not %s", (glob, inside, outside) => {
  expect([inside, outside].map((file) => isListed([glob], file, "linux"))).toEqual([true, false]);
});
