import { joinLines, linesOf, type Content } from "../merge";
import { hunksAt, takeBack, without, type Choice, type TakenBack } from "../take-back";
import type { Weave } from "../weave";
import type { ShownHunk } from "./preview";

/**
 * Takes back exactly the lines that the diff of `isShown` has there. Where earlier lines come back whose replacement was
 * reworked by an edit that this diff leaves out, the whole replacement goes, with its rework.
 */
export function takeBackHunk(woven: Weave, isShown: Choice, shown: ShownHunk, mayGo: Choice): TakenBack | undefined {
  const numbersIn = ([start, end]: [number, number]): number[] =>
    Array.from({ length: end - start }, (_, offset) => start + offset + 1);
  const hunks = hunksAt(woven, isShown, { before: numbersIn(shown.before), after: numbersIn(shown.after) });
  if (![...hunks].every(mayGo)) return { content: woven.now, conflict: false, entries: [] };
  const isReworked = woven.lines.some(
    ({ alive, added, removed }) =>
      !alive && added && hunks.has(added) && removed && !isShown(removed) && removed.entry.origin !== "undo",
  );
  const bringsLinesBack = shown.before[0] < shown.before[1];
  if (isReworked && bringsLinesBack) return takeBack(woven, (hunk) => hunks.has(hunk), mayGo);
  const content = spliced(without(woven, isShown), woven.now, shown);
  return { content, conflict: false, entries: [...hunks].map(({ entry }) => entry) };
}

function spliced(earlier: Content, now: Content, { before, after: [start, end] }: ShownHunk): Content {
  if (!earlier || !now) return now;
  const lines = linesOf(now.bytes);
  const result = [...lines.slice(0, start), ...linesOf(earlier.bytes).slice(...before), ...lines.slice(end)];
  return { ...now, bytes: joinLines(result) };
}
