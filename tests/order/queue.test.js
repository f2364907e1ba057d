import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readBoard } from "../../hook-bridge/protocol/artifacts/board";
import { setAfter, writePlan } from "../../hook-bridge/protocol/artifacts/plan-edits";
import { inOrder, queueOf, withWaits } from "../../hook-bridge/protocol/rules/order";

const [A, B] = ["CHG-20260101-01", "CHG-20260101-02"];
const TASKS = `### ${B}: API\n\n- [ ] T-002 Write it\n\n<!-- ARCHIVE -->\n`;
const planWith = (field) => `- [/] ${B} API #change [tasks:: T-002]${field}\n\n### ${B} API\n\n<!-- ARCHIVE -->\n`;
const read = (plan) => readBoard(TASKS, plan).changes[0];

describe("[after:: ID]", () => {
  it.each([
    [` [after:: ${A}]`, A],
    [` [After::${A.toLowerCase()}] ^abc123`, A],
    [` (after:: ${A})`, A],
    [` [ after :: **${A}** ]`, A],
    [` [after: ${A}]`, A],
    [` [after：：${A}]`, A],
    [` [after:: [[implementation_plan#${A} Schema]]]`, A],
    [` [after::\n      ${A}]`, A],
    [`\r\n  [after:: ${A}]`, A],
    [` [after:: ${A}, ${B}]`, `${A}, ${B}`],
    [" [after:: T-001]", "T-001"],
    [" [after:: ]", undefined],
    [` <!-- [after:: ${A}] -->`, undefined],
  ])("is read from %j, is no part of the plan, and can be changed", (field, id) => {
    const plan = planWith(field);
    const { after, ...change } = read(plan);
    expect([after?.id, change]).toEqual([id, read(planWith(""))]);
    for (const next of ["HOTFIX-20260102-01", undefined]) {
      expect(read(setAfter(plan, B, change, next))).toEqual({ ...change, after: next && { id: next } });
    }
  });

  it("is neither set nor lifted by a title", () => {
    const plan = planWith(` [after:: ${A}]`);
    const titled = (text, title) => read(writePlan(text, B, { ...read(text), title })).after?.id;
    expect([titled(plan, "Other"), titled(plan, "X [after:: HOTFIX-20260101-09]")]).toEqual([A, A]);
    expect(titled(planWith(""), `X [after:: ${A}]`)).toBeUndefined();
  });
});

describe("the queue", () => {
  const NO_PAST = { endingOf: () => undefined, hasHadTurn: () => false };
  const idOf = (number) => `CHG-20260101-${String(number + 1).padStart(2, "0")}`;
  const staged = (number, after, stage = "executing") => {
    return { change: { id: idOf(number), after: after === null ? undefined : { id: idOf(after) } }, record: {}, stage };
  };

  it("has the approved changes, the oldest first but each after its predecessor", () => {
    const changes = [staged(3, null, "pending"), staged(2, null), staged(1, null), staged(0, 2)];
    const queue = queueOf(withWaits(changes, NO_PAST));
    expect(queue.map(({ change, stage, wait }) => [change.id, stage, wait])).toEqual([
      [idOf(1), "executing", undefined],
      [idOf(2), "executing", undefined],
      [idOf(0), "on-hold", { on: idOf(2), why: "live" }],
    ]);
  });

  it("loses no change, and starts none that names another, whatever they name", () => {
    const named = fc.array(fc.option(fc.nat(7)), { maxLength: 7 });
    const holds = (afters) => {
      const ordered = inOrder(withWaits(afters.map((after, number) => staged(number, after)).reverse(), NO_PAST));
      const ids = ordered.map(({ change }) => change.id);
      expect(ids.toSorted()).toEqual(afters.map((_, number) => idOf(number)));
      const hasCircle = ordered.some(({ wait }) => wait?.why === "circle");
      for (const [place, { change, stage }] of ordered.entries()) {
        expect(stage).toBe(change.after ? "on-hold" : "executing");
        if (!hasCircle) expect(ids.indexOf(change.after?.id)).toBeLessThan(place);
      }
    };
    fc.assert(fc.property(named, holds), { seed: 25 });
  });
});
