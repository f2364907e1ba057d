import type { ShownHunk } from "../../../hook-bridge/protocol/work/undo/preview";
import type { ComparedLine } from "../../ui/compare";

export type HunkLines = Pick<ShownHunk, "before" | "after">;

/** Each run of changed lines, by its first line. */
export function hunksOf(lines: ComparedLine[]): Map<ComparedLine, HunkLines> {
  const hunks = new Map<ComparedLine, HunkLines>();
  let [before, after] = [0, 0];
  let hunk: HunkLines | undefined;
  for (const line of lines) {
    if (line.kind === "same") hunk = undefined;
    else if (!hunk) hunks.set(line, (hunk = { before: [before, before], after: [after, after] }));
    [before, after] = [line.before ?? before, line.after ?? after];
    if (hunk) [hunk.before[1], hunk.after[1]] = [before, after];
  }
  return hunks;
}
