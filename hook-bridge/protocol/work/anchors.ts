// How a comment finds its lines again after the file has changed.
import { diffArrays } from "diff";
import type { Anchor, ReviewComment } from "../schemas/answer";
import { LONGEST_SEARCH } from "./match-lines";

const HASH_LENGTH = 3;

/** Line numbers, from 1 and inclusive. */
interface Range {
  from: number;
  to: number;
}

export function anchorAt(lines: string[], line: number): Anchor {
  return { line, hashes: lines.map(hashOf).join("") };
}

/** Where in `lines` the comment's own are. Undefined once one of them is rewritten or gone. */
export function followComment(
  { lines: picked, code, anchor }: Pick<ReviewComment, "lines" | "code" | "anchor">,
  lines: string[],
): Range | undefined {
  if (!picked || code === undefined) return undefined;
  const wanted = code.split("\n");
  const now = lines.map(hashOf);
  const then = anchor?.hashes.match(new RegExp(`.{${HASH_LENGTH}}`, "g")) ?? now;
  const start = (anchor?.line ?? picked.from) - 1;
  const places = alignment(then, now);
  const found = wanted.map((_, offset) => places.get(start + offset));
  const [first, last] = [found[0], found.at(-1)];
  const isWhole = found.every(
    (place, offset) => place !== undefined && lines[place]?.trim() === wanted[offset]?.trim(),
  );
  if (isWhole && first !== undefined && last !== undefined) return { from: first + 1, to: last + 1 };

  // Lines that had no twin and have none were moved.
  const [moved, ...twins] = startsOf(now, wanted.map(hashOf));
  const isMoved = moved !== undefined && twins.length === 0 && startsOf(then, wanted.map(hashOf)).length === 1;
  return isMoved && lines[moved]?.trim() === wanted[0]?.trim()
    ? { from: moved + 1, to: moved + wanted.length }
    : undefined;
}

/** From the index of each line that is still there to the index that it has now. */
function alignment(then: string[], now: string[]): Map<number, number> {
  const places = new Map<number, number>();
  let [earlier, later] = [0, 0];
  for (const { count, added, removed } of diffArrays(then, now, { maxEditLength: LONGEST_SEARCH }) ?? []) {
    if (!added && !removed) for (let offset = 0; offset < count; offset++) places.set(earlier + offset, later + offset);
    if (!added) earlier += count;
    if (!removed) later += count;
  }
  return places;
}

function startsOf(hashes: string[], wanted: string[]): number[] {
  return [...hashes.keys()].filter((start) => wanted.every((hash, offset) => hashes[start + offset] === hash));
}

/** Too short to tell a line's text by. Indentation and line endings do not count. */
function hashOf(line: string): string {
  let hash = 0;
  for (const character of line.trim()) hash = (hash * 31 + (character.codePointAt(0) ?? 0)) % 46_649;
  return hash.toString(36).padStart(HASH_LENGTH, "0");
}
