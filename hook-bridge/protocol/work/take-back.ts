// A file as it would be without some of its hunks.
import { groupBy } from "../group-by";
import { needlessConflicts } from "./conflicts";
import { isOwn, type Entry } from "./entries";
import { isBinary, joinLines, sameContent, type Content } from "./merge";
import { MODE_MARK, type Hunk, type Line, type Weave } from "./weave";

export type Choice = (hunk: Hunk) => boolean;

export interface TakenBack {
  content: Content;
  /** Somebody else has built on the lines that go. */
  conflict: boolean;
  /** Those whose hunks go, the rework included. */
  entries: Entry[];
}

export const isOwnHunk: Choice = ({ entry }) => isOwn(entry);

/** The file as it is, less the lines that the chosen hunks added, and with those that they removed. */
export function without(woven: Weave, isChosen: Choice): Content {
  const lines = linesWithout(woven, isChosen);
  const texts = lines.filter((line) => !isMode(line)).map(({ text }) => text);
  const mode = lines.find(isMode)?.text.slice(MODE_MARK.length) ?? (texts.length > 0 ? woven.now?.mode : undefined);
  return mode === undefined ? null : { bytes: joinLines(texts), mode };
}

/** For a diff from `without` to the file as it is: the chosen hunk behind each changed line, by the line's number. */
export function changedLines(woven: Weave, isChosen: Choice): Record<"before" | "after", Map<number, Hunk>> {
  const numbered = (lines: Line[], hunkOf: (line: Line) => Hunk | undefined): Map<number, Hunk> =>
    new Map(
      lines
        .filter((line) => !isMode(line))
        .flatMap((line, index) => {
          const hunk = hunkOf(line);
          return hunk && isChosen(hunk) ? [[index + 1, hunk] as const] : [];
        }),
    );
  return {
    before: numbered(linesWithout(woven, isChosen), ({ alive, removed }) => (alive ? undefined : removed)),
    after: numbered(
      woven.lines.filter(({ alive }) => alive),
      ({ added }) => added,
    ),
  };
}

/** The hunks behind some lines of that diff. */
export function hunksAt(woven: Weave, isChosen: Choice, numbers: Record<"before" | "after", number[]>): Set<Hunk> {
  const changed = changedLines(woven, isChosen);
  const sides = ["before", "after"] as const;
  return new Set(sides.flatMap((side) => numbers[side].flatMap((number) => changed[side].get(number) ?? [])));
}

/** The chosen hunks that still make a difference. */
export function standingHunks(woven: Weave, isChosen: Choice): Hunk[] {
  const earlier = new Set(linesWithout(woven, isChosen));
  const hunks = woven.lines.flatMap((line) =>
    line.alive === earlier.has(line) ? [] : ((line.alive ? line.added : line.removed) ?? []),
  );
  return [...new Set(hunks)];
}

/**
 * Takes back the chosen hunks, and the later ones that changed their lines where these are `isRework`.
 * Undefined if the content before a chosen entry is not known.
 */
export function takeBack(woven: Weave, isChosen: Choice, isRework: Choice = isOwnHunk): TakenBack | undefined {
  if (woven.unknown.some((entry) => isChosen({ entry }))) return undefined;
  const replaced = groupBy(woven.lines, ({ alive, removed }) => (alive ? undefined : removed));
  const [taken, builtOn] = [new Set(woven.hunks.filter(isChosen)), new Set<Hunk>()];
  for (const hunk of woven.hunks.filter((each) => !taken.has(each))) {
    const sources = (replaced.get(hunk) ?? []).flatMap((line) => (isMode(line) ? [] : (line.added ?? [])));
    if (sources.some((source) => taken.has(source))) (isRework(hunk) ? taken : builtOn).add(hunk);
    else if (sources.some((source) => builtOn.has(source))) builtOn.add(hunk);
  }

  const isTaken: Choice = (hunk) => taken.has(hunk);
  const content = without(woven, isTaken);
  const left = linesWithout(woven, isTaken);
  const entries = [...new Set([...taken].map(({ entry }) => entry))];
  // Lines of somebody else's in a file that would not be there, or that had been removed.
  const isWhole = !left.some(isMode) || entries.some(({ after }) => after === null);
  const removal = woven.hunks.findIndex((hunk) => taken.has(hunk) && hunk.entry.after === null);
  const later = new Set(isWhole ? woven.hunks.slice(removal + 1) : []);
  const collides = left.some(
    (line) => line.added && (builtOn.has(line.added) || (later.has(line.added) && !isRework(line.added))),
  );
  const isSpliced = isBinary(content) && left.filter((line) => !isMode(line)).length > 1;
  return { content, conflict: (collides || isSpliced) && !sameContent(content, woven.now), entries };
}

function linesWithout(woven: Weave, isChosen: Choice): Line[] {
  const written = groupBy(woven.lines, ({ added }) => added);
  const isGone = new Map(
    [...written].map(([hunk, lines]) => [hunk, lines.every((line) => !line.alive && !isRemovedByAgent(line))]),
  );
  const needless = needlessConflicts(woven, isChosen);
  return woven.lines.filter((line) => {
    const { alive, added, removed } = line;
    if (added && isChosen(added)) return false;
    // The agent's own line is not owed back by a replacement that was itself taken away.
    const isOwed =
      removed && isChosen(removed) && !(added && isOwnHunk(added) && isOwnHunk(removed) && isGone.get(removed));
    return alive || (isOwed && !needless.has(line));
  });
}

function isRemovedByAgent({ removed }: Line): boolean {
  return removed !== undefined && isOwnHunk(removed);
}

function isMode({ text }: Line): boolean {
  return text.startsWith(MODE_MARK);
}
