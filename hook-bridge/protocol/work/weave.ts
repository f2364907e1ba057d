// Replays a file's chain line by line: every line that it ever had, in order, with who added it and who removed it.
import type { Version } from "../schemas/work";
import type { Chain } from "./chain";
import { isOwn, type Entry } from "./entries";
import { matchLines } from "./match-lines";
import { isBinary, linesOf, type Content } from "./merge";
import { runsOf, stepsOf, type ReadContent } from "./steps";

/** One run of lines that one step changed. */
export interface Hunk {
  entry: Entry;
}

/** A line that comes back, as after a stash or an undo, is the same line. */
export interface Line {
  text: string;
  alive: boolean;
  /** Undefined for one that was there at the start. */
  added?: Hunk;
  /** It means something only while the line is not alive. */
  removed?: Hunk;
  /** The latest to remove it or bring it back. */
  toggled?: Hunk;
}

export interface Weave {
  /** While the file exists, the first that is alive stands for that, and for its mode. Binary content is one line. */
  lines: Line[];
  /** Oldest first. */
  hunks: Hunk[];
  /** The version that the replay starts from. */
  start: Version;
  now: Content;
  /** The subject's entries whose earlier content is not known. Their lines count as there from the start. */
  unknown: Entry[];
}

export interface WeaveOptions {
  /** Whose lines are followed: the agent's, unless this says otherwise. */
  isSubject?: (entry: Entry) => boolean;
  /** No hunk has lines from both sides of this time. */
  since?: number;
}

/** No line of text has it. */
export const MODE_MARK = "\0mode ";

/** Undefined if the latest content is not kept. */
export function weave({ entries }: Chain, read: ReadContent, options: WeaveOptions = {}): Weave | undefined {
  const { isSubject = isOwn, since } = options;
  const last = entries.at(-1)?.after;
  const now = last === undefined ? undefined : read(last);
  if (now === undefined) return undefined;

  const replayed = entries.slice(Math.max(entries.findIndex(isSubject), 0));
  const begin = replayed.findIndex(({ before }) => before !== undefined && read(before) !== undefined);
  const [unread, known] = begin < 0 ? [replayed, []] : [replayed.slice(0, begin), replayed.slice(begin)];
  const start = known[0] ? (known[0].before ?? null) : (last ?? null);
  const lines = textsOf(read(start) ?? null).map((text) => ({ text, alive: true }));
  const woven: Weave = { lines, hunks: [], start, now, unknown: unread.filter(isSubject) };

  // A diff and its reverse may pair lines differently, so a state that comes again gets the very lines that it had.
  const runs = runsOf(known, since);
  const lastVisit = new Map(runs.map(({ after }, index) => [keyOf(after), index]));
  const firstVisit = new Map(runs.map(({ after }, index) => [keyOf(after), index] as const).toReversed());
  const states = new Map<string, Line[]>([[keyOf(start), lines]]);
  for (const { entry, content } of stepsOf(runs, read)) {
    const [texts, key] = [textsOf(content), keyOf(entry.after)];
    const undoesLines = entry.origin === "undo" && content !== null && woven.lines.some(({ alive }) => alive);
    const next = states.get(key) ?? placeLines(woven, texts, !isSubject(entry) && entry.origin !== "undo");
    if (lastVisit.get(key) !== firstVisit.get(key)) states.set(key, next);
    next.forEach((line, index) => (line.text = texts[index] ?? ""));
    applyStep(woven, new Set(next), entry, isSubject);
    if (undoesLines && isSubject === isOwn) chargeToAgent(woven, entry);
  }
  return woven;
}

function keyOf(version: Version | undefined): string {
  return version === undefined ? "unknown" : `${version?.hash} ${version?.mode}`;
}

function textsOf(content: Content): string[] {
  if (!content) return [];
  return [MODE_MARK + content.mode, ...(isBinary(content) ? [content.bytes] : linesOf(content.bytes))];
}

/**
 * The weave's line for each of `texts`: one that is alive, else one that was in the same place, else a new one.
 * With `loosely`, white space makes no difference, so that a line stays its writer's when somebody else formats it.
 */
function placeLines(woven: Weave, texts: string[], loosely: boolean): Line[] {
  const alive = woven.lines.filter((line) => line.alive);
  const matches = matchLines(
    alive.map(({ text }) => text),
    texts,
  );
  const [lines, next]: [Line[], Line[]] = [[], []];
  let [position, first] = [0, 0];
  const fillUpTo = (anchor: Line | undefined, end: number): void => {
    const stop = anchor ? woven.lines.indexOf(anchor, position) : woven.lines.length;
    const between = woven.lines.slice(position, stop);
    if (first < end) fill(between, texts.slice(first, end), loosely, { lines, next });
    else for (const line of between) lines.push(line);
    [position, first] = [stop + 1, end + 1];
  };
  matches.forEach((match, index) => {
    const anchor = alive[match];
    if (!anchor) return;
    fillUpTo(anchor, index);
    lines.push(anchor);
    next.push(anchor);
  });
  fillUpTo(undefined, texts.length);
  woven.lines = lines;
  return next;
}

/** Between two lines that stay. New lines go after those that they replace. */
function fill(between: Line[], texts: string[], loosely: boolean, out: { lines: Line[]; next: Line[] }): void {
  const keyFor = (text: string): string => (loosely && !text.includes("\0") ? text.replace(/\s+/g, "") : text);
  const matches = matchLines(
    between.map(({ text }) => keyFor(text)),
    texts.map(keyFor),
  );
  let position = 0;
  let fresh: Line[] = [];
  const passTo = (end: number): void => {
    const passed = between.slice(position, end);
    const place = passed.findLastIndex(({ alive }) => alive) + 1;
    for (const line of [...passed.slice(0, place), ...fresh, ...passed.slice(place)]) out.lines.push(line);
    [position, fresh] = [end + 1, []];
  };
  texts.forEach((text, index) => {
    const match = matches[index] ?? -1;
    const line = between[match] ?? { text, alive: false };
    out.next.push(line);
    if (match < 0) return void fresh.push(line);
    passTo(match);
    out.lines.push(line);
  });
  passTo(between.length);
}

function applyStep(woven: Weave, next: Set<Line>, entry: Entry, isSubject: (entry: Entry) => boolean): void {
  let run: Line[] = [];
  const endRun = (): void => {
    if (run.length === 0) return;
    const hunk = { entry };
    const writesNew = run.some((line) => !line.alive && !line.removed);
    for (const line of run) toggle(line, hunk, writesNew, isSubject);
    woven.hunks.push(hunk);
    run = [];
  };
  for (const line of woven.lines) {
    if (line.alive !== next.has(line)) run.push(line);
    else if (line.alive) endRun();
  }
  endRun();
}

/** What somebody else takes away and brings back, as a stash and its pop do, is as it was. */
function toggle(line: Line, hunk: Hunk, writesNew: boolean, isSubject: (entry: Entry) => boolean): void {
  const { entry } = hunk;
  const previous = line.toggled?.entry;
  const writer = (line.alive ? line.removed : line.added)?.entry;
  const isInterrupted = previous !== undefined && !isSubject(previous);
  // The subject had added or removed the line, and somebody else has reversed that.
  const isSuspended = isInterrupted && writer !== undefined && isSubject(writer);
  // Two comparisons at once log one step twice, with a gap between them.
  const isRepeat = isSuspended && previous.id === "" && entry.origin === "found";

  if (line.alive) {
    const returns =
      isSuspended && !isSubject(entry) && !writesNew && (previous.origin !== "undo" || entry.origin === "undo");
    if (!returns && !isRepeat) line.removed = hunk;
  } else if (!line.removed || (isInterrupted && isSubject(entry) && !isRepeat)) line.added = hunk;
  line.toggled = line.removed && hunk;
  line.alive = !line.alive;
}

/**
 * An undo touches only the agent's edits. Where equal lines were paired so that it seems to have added or removed
 * somebody else's, that goes to the nearest of those edits, and the file without them stays what it was.
 */
function chargeToAgent({ lines, hunks }: Weave, undo: Entry): void {
  const own = (hunk: Hunk | undefined): Hunk | undefined => (hunk && isOwn(hunk.entry) ? hunk : undefined);
  let nearest = lines.flatMap(({ added, removed }) => own(added) ?? own(removed) ?? [])[0] ?? hunks.find(own);
  for (const line of nearest ? lines : []) {
    nearest = own(line.added) ?? own(line.removed) ?? nearest;
    if (own(line.added) || (line.toggled ?? line.added)?.entry !== undo || own(line.removed)) continue;
    if (line.alive) line.added = nearest;
    else line.removed = nearest;
  }
}
