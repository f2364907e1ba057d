// A conflict between the agent's lines and upstream's would not have arisen without those lines.
import type { Hunk, Line, Weave } from "./weave";

const [OPENS, BASE, PARTS, CLOSES] = [/^<{7} /, /^\|{7}\s/, /^={7}\r?\n/, /^>{7} /];

/** The removed lines that stay away when the chosen hunks go: of each such conflict, all but upstream's side. */
export function needlessConflicts({ lines, hunks }: Weave, isChosen: (hunk: Hunk) => boolean): Set<Line> {
  const needless = new Set<Line>();
  const stays = ({ alive, added }: Line): boolean => alive && !(added && isChosen(added));
  for (const [start, { text, alive, added, removed }] of lines.entries()) {
    if (alive || added?.entry.origin !== "upstream" || !removed || !isChosen(removed) || !OPENS.test(text)) continue;
    const at = (marker: RegExp): number =>
      lines.findIndex((line, index) => index > start && line.added?.entry === added.entry && marker.test(line.text));
    const [base, middle, end] = [at(BASE), at(PARTS), at(CLOSES)];
    if (middle < 0 || end < middle) continue;

    const earlier = new Set(hunks.slice(0, hunks.indexOf(added)).filter(isChosen));
    const isEarlier = (hunk: Hunk | undefined): boolean => hunk !== undefined && earlier.has(hunk);
    const from = lines.slice(0, start).findLastIndex(stays) + 1;
    const to = lines.findIndex((line, index) => index > end && stays(line));
    const replaced = lines.slice(from, to < 0 ? undefined : to).filter((line) => isEarlier(line.removed));
    const sides = [lines.slice(start + 1, base < 0 || base > middle ? middle : base), lines.slice(middle + 1, end)];
    const own =
      sides.find((side) => side.some((line) => isEarlier(line.added))) ??
      sides.find((side) => replaced.length > 0 && !side.some((line) => line.added?.entry.origin === "upstream"));
    if (!own) continue;
    const upstream = new Set(sides.find((side) => side !== own));
    for (const line of lines.slice(start, end + 1)) if (!upstream.has(line)) needless.add(line);
    for (const line of replaced) needless.add(line);
  }
  return needless;
}
