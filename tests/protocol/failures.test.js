import fc from "fast-check";
import { expect, it } from "vitest";
import { testsText } from "../../hook-bridge/protocol/messages/test-words";
import { explanation } from "../../hook-bridge/protocol/messages/verdict";
import { comparedResults, failsOnlyAsBefore, failuresKey } from "../../hook-bridge/protocol/rules/failures";

const failed = (failures, outcome = "failed") => ({ command: "npm test", outcome, failures });
const PASSED = { outcome: "passed" };

it.each([
  ["the same failure", failed(["a"]), failed(["a"]), [], "1 failed before, none is new"],
  ["fewer failures", failed(["a"]), failed(["a", "b"]), [], "1 failed before, none is new"],
  ["more failures", failed(["a", "b", "c"]), failed(["a"]), ["b", "c"], "1 failed before, 2 are new"],
  ["a second test of that name", failed(["a", "a"]), failed(["a"]), ["a"], "1 failed before, 1 is new"],
  ["a suite that passed", failed(["a"]), PASSED, ["a"], "none failed before, 1 is new"],
  ["an unknown runner", failed(undefined), failed(undefined), undefined, "failed before the change too"],
  ["a failure outside the tests", failed([]), failed(["a"]), undefined, "perhaps for another reason"],
  [
    "the same tests, and another command",
    { ...failed(["a"]), failedCommands: 2 },
    { ...failed(["a"]), failedCommands: 1 },
    undefined,
    "perhaps for another reason",
  ],
  ["earlier failures with no names", failed(["a"]), failed([]), undefined, "perhaps for another reason"],
  ["a time-out now", failed(["a"], "timed-out"), failed(["a"]), undefined, "perhaps for another reason"],
  ["a time-out before", failed(["a"]), failed(["a"], "timed-out"), undefined, /^1 test failed$/],
  ["no run on the old code", failed(["a"]), undefined, undefined, /^1 test failed$/],
])("tells what is new with %s", (_, now, before, newFailures, words) => {
  const run = { results: [now], proof: before && { before: [before] } };
  const [compared] = comparedResults(run);
  expect([compared.newFailures, failsOnlyAsBefore(run)]).toEqual([newFailures, newFailures?.length === 0]);
  expect(testsText(compared, "en")).toMatch(words);
});

it("takes failures for the same only if each has a name and the names agree", () => {
  const key = (...results) => failuresKey({ results });
  expect(key(failed(["a", "b"]), PASSED)).toBe(key(failed(["b", "a"])));
  expect(key(failed(["a"]))).not.toBe(key(failed(["a", "b"])));
  expect([key(failed(undefined)), key(failed(["a"]), failed([])), key(PASSED)]).toEqual(Array(3).fill(undefined));
});

it("explains any failures within the room that it is given", () => {
  const text = fc.tuple(fc.string({ minLength: 1 }), fc.nat(600)).map(([piece, times]) => piece.repeat(times));
  const check = fc.record({
    output: text,
    report: fc.record({ failures: fc.array(fc.record({ name: text, output: text })) }),
  });
  const property = fc.property(
    fc.array(check, { minLength: 1 }),
    fc.integer({ min: 600, max: 6000 }),
    (printed, room) => {
      const results = printed.map(() => failed(undefined));
      return explanation({ results }, printed, room).join("\n").length <= room;
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});
