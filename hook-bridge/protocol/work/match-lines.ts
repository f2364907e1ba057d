import { diffArrays } from "diff";

/** Finding the shortest difference takes the square of its length. Past this, the lines between count as new. */
export const LONGEST_SEARCH = 3000;

/** For each of `later`, the index of the same line in `earlier`, or -1 if it is new. The indexes rise. */
export function matchLines(earlier: string[], later: string[]): number[] {
  const matches = later.map(() => -1);
  const shortest = Math.min(earlier.length, later.length);
  let [head, tail] = [0, 0];
  for (; head < shortest && earlier[head] === later[head]; head++) matches[head] = head;
  for (; head + tail < shortest && earlier.at(-1 - tail) === later.at(-1 - tail); tail++) {
    matches[later.length - 1 - tail] = earlier.length - 1 - tail;
  }

  // A line that only one side has cannot match, and most changed lines are such.
  const [from, to] = [earlier.slice(head, earlier.length - tail), later.slice(head, later.length - tail)];
  const [sources, targets] = [sharedWith(from, to), sharedWith(to, from)];
  if (sources.length === 0) return matches;
  const parts = diffArrays(
    sources.map((index) => from[index]),
    targets.map((index) => to[index]),
    { maxEditLength: LONGEST_SEARCH },
  );
  let [source, target] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    for (let step = 0; step < count && !added && !removed; step++) {
      matches[head + (targets[target + step] ?? 0)] = head + (sources[source + step] ?? 0);
    }
    if (!added) source += count;
    if (!removed) target += count;
  }
  return matches;
}

function sharedWith(lines: string[], others: string[]): number[] {
  const present = new Set(others);
  return lines.flatMap((line, index) => (present.has(line) ? index : []));
}
