// What each content in a change's log is needed for, which decides what goes first when room is short.
import type { Version } from "../schemas/work";
import type { Chain } from "./chain";
import { isOwn, type Entry } from "./entries";

/**
 * `step` lies between two entries of one writer, and `turn` between those of two, or of two tasks.
 * `end` is what a file was before the change, or after it. `undone` is a side of an undo or a redo, made `at` that time.
 */
export type ContentUse = { hash: string } & ({ kind: "step" | "turn" | "end" } | { kind: "undone"; at: number });

export function contentUses(chains: Chain[]): ContentUse[] {
  return chains.flatMap(({ entries }) => {
    const [first, last] = [entries.find(isOwn), entries.findLast(isOwn)];
    const ends = first ? [first.before, last?.after, entries.at(-1)?.after] : [];
    return [
      ...hashesOf(ends).map((hash): ContentUse => ({ hash, kind: "end" })),
      ...hashesOf([entries[0]?.before]).map((hash): ContentUse => ({ hash, kind: "turn" })),
      ...entries.flatMap((entry, index) => usesOf(entry, entries[index + 1])),
    ];
  });
}

function usesOf(entry: Entry, next: Entry | undefined): ContentUse[] {
  const { origin, before, after, at = 0 } = entry;
  if (origin === "undo") return hashesOf([before, after]).map((hash) => ({ hash, kind: "undone", at }));
  const writerOf = ({ origin, tasks, during }: Entry): string => [origin, tasks, during].join("\n");
  const kind = next && writerOf(next) === writerOf(entry) ? "step" : "turn";
  return hashesOf([after]).map((hash) => ({ hash, kind }));
}

function hashesOf(versions: (Version | undefined)[]): string[] {
  return versions.flatMap((version) => version?.hash ?? []);
}
