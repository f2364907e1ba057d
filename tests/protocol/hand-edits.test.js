import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { undoneEdits } from "../../hook-bridge/protocol/artifacts/replaced";
import { asReformatted, revisedFiles } from "../../hook-bridge/protocol/artifacts/revision";
import { allot } from "../../hook-bridge/protocol/plan/allot";
import { readSubmission } from "../../hook-bridge/protocol/plan/submission";
import { changeOf, editBoth, filesOf, ID } from "./plan-files.js";

const NOTHING = { dropped: [], restored: [], moved: [] };
const draftOf = (text) => readSubmission(text, { hotfix: false });

/** `lists` are the points of the detail, and the steps of each task. */
function planOf([points, ...steps], title = "Roles") {
  const tasks = steps.flatMap((list, at) => [`- [ ] Task ${at + 1}`, ...list.map((step) => `  - ${step}`)]);
  return [`# ${title}`, "", "Why.", "", ...points.map((point) => `- ${point}`), "", "Then:", "", ...tasks, ""].join(
    "\n",
  );
}

/** What submitting `next` would undo, once the person has made `files` of the agent's `base`. */
function undone(base, files, next) {
  const [last, change] = [allot(draftOf(base), 1), changeOf(files)];
  const after = revisedFiles(files, change, allot(draftOf(next), 100, change), last);
  return undoneEdits(ID, { plan: asReformatted(last, change), reasons: [] }, files, after);
}

const SAVED = [
  ["as it was written", (text) => text],
  ["with CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["with other bullets", (text) => text.replace(/^( *)- /gm, "$1* ")],
];

describe.each(SAVED)("a revision that has not read a file saved %s", (_, saved) => {
  const BASE = [["Fast", "Safe", "Fast"], ["Admins only", "Logged"], ["Logged"]];
  const withList = (at, list) => BASE.with(at, list);
  it.each([
    ["a line that another task has", withList(2, ["Logged", "Admins only"]), { dropped: ["T-002:  - Admins only"] }],
    ["a second equal line", withList(2, ["Logged", "Logged"]), { dropped: ["T-002:  - Logged"] }],
    ["a line with no letter", withList(2, ["Logged", "???"]), { dropped: ["T-002:  - ???"] }],
    ["one of two equal lines deleted", withList(0, ["Fast", "Safe"]), { restored: ["- Fast"] }],
    ["a line deleted that another task has", withList(2, []), { restored: ["T-002:  - Logged"] }],
    ["a move within a task", withList(1, ["Logged", "Admins only"]), { moved: [expect.stringMatching(/^T-001:/)] }],
    [
      "a move to another task",
      [BASE[0], ["Logged"], ["Logged", "Admins only"]],
      { dropped: ["T-002:  - Admins only"], restored: ["T-001:  - Admins only"] },
    ],
  ])("undoes %s, and one that follows it does not", (_, edited, expected) => {
    const files = editBoth(filesOf(planOf(edited)), saved);
    const found = undone(planOf(BASE), files, planOf(BASE, "Rights"));
    expect(JSON.parse(JSON.stringify(found).replaceAll("* ", "- "))).toEqual({ ...NOTHING, ...expected });
    expect(undone(planOf(BASE), files, planOf(edited, "Rights"))).toEqual(NOTHING);
  });
});

it("follows a typed step into a task that the revision has renamed", () => {
  const edited = planOf([[], ["Logged", "Admins only"]]);
  expect(undone(planOf([[], ["Logged"]]), filesOf(edited), edited.replace("Task 1", "Guard it"))).toEqual(NOTHING);
});

describe("hand edits whose lines are drawn from a few words", () => {
  const list = fc.array(fc.constantFrom("Admins only", "Logged", "Fast", "???"), { maxLength: 4 });
  const lists = fc.tuple(list, list, list);
  const check = (property) => fc.assert(fc.property(lists, lists, lists, property), { numRuns: 300, seed: 1 });
  /** The agent's own addition to each list, at any spot. */
  const withOwn = (all, spots) => all.map((lines, at) => lines.toSpliced(spots[at].length, 0, "New"));
  const count = (lines, word) => lines.filter((line) => line === word).length;

  it("are never undone unsaid", () =>
    check((base, edited, spots) => {
      const found = undone(planOf(base), filesOf(planOf(edited)), planOf(withOwn(base, spots)));
      expect(Object.values(found).flat().length > 0).toBe(JSON.stringify(base) !== JSON.stringify(edited));
    }));

  it("are never held against a revision that follows them", () =>
    check((base, edited, spots) => {
      expect(undone(planOf(base), filesOf(planOf(edited)), planOf(withOwn(edited, spots)))).toEqual(NOTHING);
    }));

  it("are each still in their place, or among the lines that are kept, after any revision", () =>
    check((base, edited, next) => {
      const { dropped } = undone(planOf(base), filesOf(planOf(edited)), planOf(next));
      ["- ", "T-001:  - ", "T-002:  - "].forEach((lead, at) => {
        for (const word of edited[at]) {
          const typed = count(edited[at], word) - count(base[at], word);
          expect(count(next[at], word) + count(dropped, lead + word)).toBeGreaterThanOrEqual(typed);
        }
      });
    }));
});
