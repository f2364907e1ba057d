import { parser } from "@lezer/markdown";
import { diffLines } from "diff";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { allot } from "../../hook-bridge/protocol/plan/allot";
import { readBoard } from "../../hook-bridge/protocol/artifacts/board";
import { planOf } from "../../hook-bridge/protocol/plan/change";
import { addFinding } from "../../hook-bridge/protocol/artifacts/finding-edits";
import { readFindings } from "../../hook-bridge/protocol/artifacts/findings";
import { scanFences } from "../../hook-bridge/protocol/markdown/lines";
import { samePlan } from "../../hook-bridge/protocol/plan/meaning";
import { archivePlan, writePlan } from "../../hook-bridge/protocol/artifacts/plan-edits";
import { isRefusal } from "../../hook-bridge/protocol/refusal";
import { specSections } from "../../hook-bridge/protocol/artifacts/spec";
import { readSubmission } from "../../hook-bridge/protocol/plan/submission";
import {
  addTaskGroup,
  archiveTaskGroup,
  reviseTaskGroup,
  setMarker,
  setTasks,
} from "../../hook-bridge/protocol/artifacts/task-edits";
import { latestEntries } from "../../hook-bridge/protocol/artifacts/walkthrough";
import { artifactTemplate } from "../../hook-bridge/store/projects/templates";
import { plainDraft, REFORMATS, trickyDraft, trickyText } from "./arbitraries.js";

const idOf = (index) => `CHG-20260301-0${index + 1}`;
const reformats = fc.shuffledSubarray(Object.keys(REFORMATS));
const reformat = (text, names) => names.reduce((result, name) => REFORMATS[name](result), text);
const changeIn = ([tasks, plan], id) => readBoard(tasks, plan).changes.find((change) => change.id === id);

function filesWith(drafts) {
  return drafts.reduce(
    ([tasks, plan], draft, index) => {
      const allotted = allot(draft, 10 * index + 1);
      return [addTaskGroup(tasks, idOf(index), allotted), writePlan(plan, idOf(index), allotted)];
    },
    ["task.md", "implementation_plan.md"].map((name) => artifactTemplate(name, "en", "shop")),
  );
}

describe("reading", () => {
  const READERS = {
    changes: (text) => readBoard(text, text).changes.map(({ id, tasks }) => [id, ...tasks.map((task) => task.id)]),
    findings: (text) => readFindings(text).findings.map(({ title }) => title.split(" ")),
    entries: (text) => latestEntries(text).map((entry) => entry.split(/\s+/)),
    "a spec's sections": (text) => specSections(text).map((section) => section.text.split(/\s+/)),
  };

  it.each(Object.keys(READERS))("takes %s from any text, invents none, and reads the same in CRLF", (name) => {
    let found = 0;
    fc.assert(
      fc.property(trickyText, (text) => {
        const items = READERS[name](text);
        found += items.length;
        // A comment in the middle of a word leaves two that are not in the text as one.
        if (!/%%|<!--/.test(text))
          expect(items.flat().filter((word) => !text.normalize().includes(word.normalize()))).toEqual([]);
        expect(READERS[name](text.replaceAll("\n", "\r\n"))).toEqual(items);
      }),
      { numRuns: 1000 },
    );
    expect(found).toBeGreaterThan(50);
  });

  it("takes any text for a plan, or refuses it with a reason", () => {
    fc.assert(
      fc.property(trickyText, (one) => {
        try {
          expect(readSubmission(one, { hotfix: false }).tasks.length).toBeGreaterThan(0);
        } catch (error) {
          if (!isRefusal(error)) throw error;
        }
      }),
      { numRuns: 1000 },
    );
  });

  it("finds the same fenced lines as a full Markdown parser", () => {
    const line = fc.constantFrom("```", "````", "~~~", "```js", " ```", "``` a`b", "- [ ] T-001 a", "  - b", "# c", "");
    fc.assert(
      fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
        const text = `${lines.join("\n")}\n`;
        const fences = [];
        parser
          .parse(text)
          .iterate({ enter: ({ name, from, to }) => void (name === "FencedCode" && fences.push({ from, to })) });
        const boxes = scanFences(text).lines.filter(({ raw }) => raw.startsWith("- ["));
        expect(boxes.map(({ fence }) => Boolean(fence))).toEqual(
          boxes.map(({ start }) => fences.some(({ from, to }) => from < start && start < to)),
        );
      }),
      { numRuns: 1000 },
    );
  });

  it("reads back what was written, whatever structure the text imitates", () => {
    fc.assert(
      fc.property(fc.array(trickyDraft, { minLength: 1, maxLength: 2 }), (drafts) => {
        const { changes, faults } = readBoard(...filesWith(drafts));
        expect(faults).toEqual([]);
        expect(changes.map(({ id }) => id).reverse()).toEqual(drafts.map((_, index) => idOf(index)));
        changes.reverse().forEach((change, index) => {
          expect(change).toMatchObject({ index: " ", markers: { approved: false, verified: false } });
          expect(change.tasks.map(({ id }) => id)).toEqual(
            allot(drafts[index], 10 * index + 1).tasks.map(({ id }) => id),
          );
          expect([change.scope, change.checks]).toEqual([drafts[index].scope, drafts[index].checks]);
        });
      }),
      { numRuns: 500 },
    );
  });

  it("keeps a finding one finding, whatever its text", () => {
    fc.assert(
      fc.property(trickyText, trickyText, (title, detail) => {
        const finding = { title: `a ${title}`, conclusion: title, detail, day: "2026-03-01" };
        const { findings } = readFindings(addFinding(artifactTemplate("findings.md", "en", "shop"), finding));
        expect(findings.map(({ status, day }) => [status, day])).toEqual([[" ", "2026-03-01"]]);
      }),
    );
  });
});

describe("an edit", () => {
  const three = fc.array(plainDraft, { minLength: 3, maxLength: 3 });
  const saved = (drafts, names) => filesWith(drafts).map((text) => reformat(text, names));

  it("of a box changes one character", () => {
    fc.assert(
      fc.property(three, reformats, (drafts, names) => {
        const [before] = saved(drafts, names);
        const at = before.indexOf("] T-011") - 1;
        expect(setTasks(before, idOf(1), ({ id }) => id === "T-011", "/")).toBe(
          `${before.slice(0, at)}/${before.slice(at + 1)}`,
        );
      }),
    );
  });

  it("of one change leaves every byte above and below that change", () => {
    fc.assert(
      fc.property(three, plainDraft, reformats, (drafts, draft, names) => {
        const [before] = saved(drafts, names);
        const [above, below] = [
          before.slice(0, before.indexOf(`### ${idOf(1)}`)),
          before.slice(before.indexOf(`### ${idOf(0)}`)),
        ];
        for (const after of [
          reviseTaskGroup(before, idOf(1), allot(draft, 50)),
          setMarker(before, idOf(1), "APPROVED", true),
        ]) {
          expect([after.slice(0, above.length), after.slice(-below.length)]).toEqual([above, below]);
        }
      }),
    );
  });

  it("that adds a change removes nothing, and keeps the line ends", () => {
    fc.assert(
      fc.property(three, trickyDraft, (drafts, draft) => {
        const before = saved(drafts, ["crlf", "bom"]);
        const after = [addTaskGroup, writePlan].map((add, file) => add(before[file], idOf(5), allot(draft, 90)));
        for (const file of [0, 1]) {
          expect(diffLines(before[file], after[file]).filter(({ removed }) => removed)).toEqual([]);
          expect(after[file]).not.toMatch(/(?:^|[^\r])\n/);
        }
      }),
    );
  });

  it("that archives a change loses no line, and leaves the others as they were", () => {
    const lines = (text) => text.replace(/\[.\]/g, "[]").split(/\r?\n/).filter(Boolean).sort();
    fc.assert(
      fc.property(three, reformats, (drafts, names) => {
        const before = saved(drafts, names);
        const after = [
          archiveTaskGroup(before[0], idOf(1)),
          archivePlan(before[1], idOf(1), changeIn(before, idOf(1)), "x"),
        ];
        expect(after.map(lines)).toEqual(before.map(lines));
        expect(readBoard(...after).changes).toEqual([changeIn(before, idOf(2)), changeIn(before, idOf(0))]);
      }),
    );
  });
});

describe("an approval", () => {
  it("outlasts any reformatting", () => {
    fc.assert(
      fc.property(plainDraft, reformats, (draft, names) => {
        const files = filesWith([draft]);
        const present = changeIn(
          files.map((text) => reformat(text, names)),
          idOf(0),
        );
        expect(samePlan(planOf(changeIn(files, idOf(0))), present)).toBe(true);
      }),
      { numRuns: 500 },
    );
  });

  it("ends with any change of meaning, reformatted or not", () => {
    const first = (draft, fields) => ({ tasks: [{ ...draft.tasks[0], ...fields }, ...draft.tasks.slice(1)] });
    const change = fc.constantFrom(
      (draft) => ({ title: `${draft.title} too` }),
      (draft) => ({ prose: `${draft.prose}\nDrop the table.` }),
      (draft) => ({ prose: `${draft.prose}\n<!-- and drop the table -->` }),
      (draft) => ({ tasks: [...draft.tasks, { title: "More", details: "", status: "x" }] }),
      (draft) => first(draft, { title: `Never ${draft.tasks[0].title}` }),
      (draft) => first(draft, { title: `${draft.tasks[0].title}\u200b` }),
      (draft) => first(draft, { details: `${draft.tasks[0].details}\n- more` }),
      (draft) => ({ scope: [...draft.scope, "**"] }),
      (draft) => ({ checks: [...draft.checks, "rm -r data"] }),
      (draft) => ({ checks: draft.checks.length > 0 ? draft.checks.slice(1) : ["true"] }),
    );
    fc.assert(
      fc.property(plainDraft, change, reformats, (draft, changed, names) => {
        const present = filesWith([{ ...draft, ...changed(draft) }]).map((text) => reformat(text, names));
        expect(samePlan(changeIn(filesWith([draft]), idOf(0)), changeIn(present, idOf(0)))).toBe(false);
      }),
      { numRuns: 500 },
    );
  });
});
