// The three-way merge behind a change's diff and its undo.
import { diff3Merge } from "node-diff3";

/** A file's bytes, one to a character, so that a merge keeps them whatever their encoding. Null for no file. */
export type Content = { bytes: string; mode: string } | null;

/** By path. */
export type Contents = Map<string, Content>;

export function sameContent(one: Content, other: Content): boolean {
  return one?.bytes === other?.bytes && one?.mode === other?.mode;
}

/** As git tells it. */
export function isBinary(content: Content): boolean {
  return content?.bytes.slice(0, 8000).includes("\0") ?? false;
}

/** Makes in `ours` the change that leads from `base` to `theirs`. Where the two collide, `ours` stays as it is. */
export function merge(ours: Content, base: Content, theirs: Content): { content: Content; conflict: boolean } {
  if (sameContent(base, theirs) || sameContent(ours, theirs)) return { content: ours, conflict: false };
  if (sameContent(ours, base)) return { content: theirs, conflict: false };
  if (!ours || !base || !theirs || [ours, base, theirs].some(isBinary)) return { content: ours, conflict: true };

  const { bytes, conflict } = mergeLines(linesOf(ours.bytes), linesOf(base.bytes), linesOf(theirs.bytes));
  return { content: { bytes, mode: ours.mode === base.mode ? theirs.mode : ours.mode }, conflict };
}

/** The library's time grows with the square of the lines, so it is given only the part in which the three differ. */
function mergeLines(ours: string[], base: string[], theirs: string[]): { bytes: string; conflict: boolean } {
  const agree = (index: number): boolean => ours.at(index) === base.at(index) && theirs.at(index) === base.at(index);
  const shortest = Math.min(ours.length, base.length, theirs.length);
  let [head, tail] = [0, 0];
  while (head < shortest && agree(head)) head++;
  while (head + tail < shortest && agree(-1 - tail)) tail++;

  const middle = (lines: string[]): string[] => lines.slice(head, lines.length - tail);
  const regions = diff3Merge(middle(ours), middle(base), middle(theirs));
  const merged = regions.flatMap(({ ok, conflict }) => ok ?? conflict?.a ?? []);
  return {
    bytes: [...base.slice(0, head), ...merged, ...base.slice(base.length - tail)].join(""),
    conflict: regions.some(({ conflict }) => conflict),
  };
}

/** A line that was the last of its file may have no line end. It gets one where another follows. */
export function joinLines(lines: string[]): string {
  return lines.map((line, index) => (index < lines.length - 1 && !line.endsWith("\n") ? `${line}\n` : line)).join("");
}

/** Each with its line end. */
export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
