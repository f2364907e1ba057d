import fc from "fast-check";
import { format } from "prettier";
import { describe, expect, it } from "vitest";
import { samePlan } from "../../hook-bridge/protocol/plan/meaning";
import { read } from "../importers/plans.js";
import { describeSamples, plansIn } from "../support/samples.js";
import { REFORMATS } from "./arbitraries.js";
import { changeOf, editBoth, filesOf, ID, revised } from "./plan-files.js";

const PLAN = `# Limit the "login" route

Do *not* touch user_id, it's __shared__... See https://example.com/a.

| Route | Limit |
|-|-:|
| login | 5 |

Background
---
使用Redis存储。

\`\`\`ts
const limit = {'max': 5, by: ip => ip, cost: (a + b) * c / d}
\`\`\`

\`\`\`python
if full:
    refuse()
\`\`\`

- [ ] Add the limiter
  - in \`a  "b"\`
- [ ] Bump react to ^19
- [ ] Cover it
  - with vitest ^next

\`\`\`pace-files
src/*_test.ts
\`\`\`

\`\`\`pace-verify
grep "a  b" x
\`\`\`
`;
const FILES = filesOf(PLAN);
const holds = (files, approved = FILES) => samePlan(changeOf(approved), changeOf(files));
const replaced = (from, to) => {
  const files = editBoth(FILES, (text) => text.replaceAll(from, to));
  expect(files).not.toEqual(FILES);
  return files;
};
const appended = (text) => replaced("Add the limiter", `Add the limiter ${text}`);
const prettier = async ({ tasks, plan }, options) => ({
  tasks: await format(tasks, { parser: "markdown", ...options }),
  plan: await format(plan, { parser: "markdown", ...options }),
});

const SCHEDULES = [
  "📅 2027-01-05",
  "⏫",
  "[due:: 2027-01-05]",
  "(priority:: high)",
  "#task",
  "#task 🆔 dcf64c ⛔ abcdef,0h17ye 🔽️ 🔁 every 2 weeks on Monday 🏁 keep ➕ 2027-01-01 🛫 2027-01-02 ⏳ 2027-01-03",
  " [scheduled:: 2027-01-03]  [due:: [[2027-01-05]]]  [completion:: 2027-01-04T10:30]",
  "📅 2027-01-05 ✅ 2027-01-04 ^a1b2c3",
  "[reason:: See [[Limits]] and `a[0]`] ⏫",
];

describe("an approval holds", () => {
  it.each(SCHEDULES)("with %s on a task, which outlasts a revision of that task", (schedule) => {
    const files = appended(schedule);
    expect(holds(files)).toBe(true);
    expect(revised(files, PLAN)).toEqual(files);
    const line = /.*T-001.*/.exec(revised(files, PLAN.replace("- in ", "- only in ")).tasks)[0];
    expect(line).toBe(`- [ ] T-001 Add the limiter ${schedule.trim().replaceAll("  ", " ")}`);
  });

  it.each([
    ["the filter tag before the ID", "] T-00", "] #task T-00"],
    [
      "a reason after a schedule",
      "[ ] T-001 Add the limiter",
      "[-] T-001 Add the limiter #task [due:: 2027-01-05] (later)",
    ],
    ["a date on a step", '"b"`', '"b"` 📅 2027-01-05'],
    ["other emphasis", "*not*", "_not_"],
    ["other strong emphasis", "__shared__", "**shared**"],
    ["curled quotes", '"login"', "“login”"],
    ["a curled apostrophe", "it's", "it’s"],
    ["an ellipsis", "...", "…"],
    ["a padded table", "| login | 5 |", "|login   |     5|"],
    ["spaces around Latin letters", "使用Redis存储", "使用 Redis 存储"],
    ["a link to a paragraph", "存储。", "存储。 ^9f3a1c"],
    ["a comment in task.md", "- [ ] T-002", "\n%% ask Ann %%\n\n- [ ] T-002"],
    ["a gist and tags on the index line", "route #change", "route — for the audit #q1 #change 📅 2027-01-05"],
  ])("with %s", (_, from, to) => expect(holds(replaced(from, to))).toBe(true));

  it.each(["  [completion:: 2027-01-05]", " ✅ 2027-01-05"])("with Dataview's%s behind a block ID", (day) => {
    for (const words of ["Add the limiter", '- in `a  "b"`']) {
      const [linked, ticked] = [replaced(words, `${words} ^k3x9`), replaced(words, `${words} ^k3x9${day}`)];
      expect([holds(ticked), holds(ticked, linked), holds(linked, ticked)]).toEqual([true, true, true]);
      expect(revised(ticked, PLAN)).toEqual(ticked);
    }
    expect(holds(replaced("to ^19", `to ^19${day}`))).toBe(true);
    expect(holds(replaced("to ^19", `to ^20${day}`))).toBe(false);
  });

  it("with done tasks sorted to the bottom", () => {
    const tasks = FILES.tasks.replace(/- \[ \] (T-001.*\n.*\n)([^]*\^next\n)/, "$2- [x] $1");
    expect(changeOf({ ...FILES, tasks }).tasks.map(({ id }) => id)).toEqual(["T-002", "T-003", "T-001"]);
    expect(holds({ ...FILES, tasks })).toBe(true);
  });

  it("when the agent resubmits a line as it stands in task.md", () => {
    const files = appended("📅 2027-01-05 ✅ 2027-01-04 ^a1b2c3");
    expect(revised(files, PLAN.replace("- [ ] Add the limiter", /.*T-001.*/.exec(files.tasks)[0]))).toEqual(files);
  });

  it.each([{}, { proseWrap: "always", printWidth: 40 }, { tabWidth: 4, singleQuote: true, semi: false }])(
    "after Prettier with %j",
    async (options) => expect(holds(await prettier(FILES, options))).toBe(true),
  );
});

describeSamples("the approval of an imported plan", "corpus", (corpus) => {
  it.each(plansIn(corpus))("$file holds after Prettier", async ({ text, path }) => {
    const files = filesOf(read(text, path).draft);
    expect(holds(await prettier(files), files)).toBe(true);
  });
});

describe("an approval ends", () => {
  it.each([
    "[due:: and drop the users table]",
    "[completion:: drop the users table]",
    "[due:: 2027-01-05 drop it]",
    "📅 2027-01-05 and drop the table",
    "[priority:: drop]",
    "🔁 every user is deleted",
    "🆔 delete 🆔 tables",
    "⛔ delete,tables",
    "#drop-the-users-table",
    "#task/drop-the-table",
    "^drop-the-users-table",
    "^20",
    "[owner:: nobody]",
  ])("with %s on a task", (text) => expect(holds(appended(text))).toBe(false));

  it.each([
    ["another version", "^19", "^20"],
    ["another word that looks like a block ID", "^next", "^latest"],
    ["quotes curled in a code span", '"b"`', "“b”`"],
    ["spacing in a code span", "`a  ", "`a "],
    ["another sign in a name", "user_id", "user*id"],
    ["a filter tag as a word of the sentence", "Add the", "Add #todo the"],
    ["a word struck out", "*not*", "~~not~~"],
    ["another sign in the scope", "*_test", "**test"],
    ["spacing in a check", '"a  b"', '"a b"'],
    ["another value in code", "'max': 5", "'max': 6"],
    ["brackets that matter taken out of code", "(a + b)", "a + b"],
    ["another indent in code", "    refuse", "refuse"],
    ["words after a fence's language", "```ts", "```ts then drop it"],
    ["a cell moved", "| login | 5 |", "| login 5 | |"],
    ["prose under the heading in task.md", "- [ ] T-001", "Also drop the table.\n\n- [ ] T-001"],
    ["another heading in the implementation plan", `### ${ID} Limit`, `### ${ID} Remove`],
    ["another title on the index line", `] ${ID} Limit`, `] ${ID} Remove`],
    ["two tasks' IDs swapped", /T-00([12]) /g, (_, digit) => `T-00${3 - digit} `],
  ])("with %s", (_, from, to) => expect(holds(replaced(from, to))).toBe(false));

  it("whenever a word is changed, added or removed, however the files are then formatted", () => {
    const approved = { ...FILES, tasks: FILES.tasks.replace("- [ ] T-001", "Keep the old route.\n\n$&") };
    const words = Object.entries(approved).flatMap(([file, text]) => {
      const [from, to] = [text.indexOf(`### ${ID}`) + ID.length + 4, text.indexOf("<!-- ARCHIVE")];
      const all = [...text.matchAll(/-\w+|\b(?!pace-)[a-z]{2,}|\p{sc=Han}/giu)].filter(
        ([word]) => !word.startsWith("-"),
      );
      return all.filter(({ index }) => index > from && index < to).map(({ 0: word, index }) => ({ file, word, index }));
    });
    const other = fc.stringMatching(/^[a-z]{1,8}$/);
    const edit = fc.oneof(
      fc.constant(() => ""),
      other.map((added) => (word) => word + added),
      other.map((added) => (word) => `${added} ${word}`),
      other.map((added) => (word) => `${word} [due:: ${added}] `),
    );
    // A reason may follow a skipped task's title, in any words.
    const formats = fc.subarray(Object.keys(REFORMATS).filter((name) => name !== "skipped"));
    fc.assert(
      fc.property(fc.constantFrom(...words), edit, formats, ({ file, word, index }, change, names) => {
        const text = approved[file].slice(0, index) + change(word) + approved[file].slice(index + word.length);
        const format = (saved) => names.reduce((result, name) => REFORMATS[name](result), saved);
        expect(holds(editBoth({ ...approved, [file]: text }, format), approved)).toBe(false);
      }),
      { numRuns: 500 },
    );
  });
});
