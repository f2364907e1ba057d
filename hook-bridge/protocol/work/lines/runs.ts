// The lines that a change added to a file and took out of it, as hashes.
import type { Answer } from "../../schemas/answer";
import type { Run } from "../../schemas/kept-lines";
import { isOwn, type Entry } from "../entries";
import { isBinary } from "../merge";
import { MODE_MARK, type Line, type Weave } from "../weave";

const CONTEXT_LINES = 2;

export type HashLine = (text: string) => string;

export function listed(hashes: string): string[] {
  return hashes === "" ? [] : hashes.split(" ");
}

export function addedRuns(file: string, woven: Weave, answers: Answer[], hash: HashLine): Run[] {
  const lines = textLines(woven);
  const tasks = tasksOf(lines);
  const alive = lines.filter((line) => line.alive);
  const hashes = alive.map(({ text }) => hash(text));
  const causes = alive.map((line) => {
    const entry = line.added?.entry;
    return entry && isOwn(entry) ? { tasks: tasks.get(line) ?? [], answer: answerBefore(entry, answers) } : undefined;
  });
  const keys = causes.map((cause) => JSON.stringify(cause));
  const between = (from: number, to: number): string => hashes.slice(Math.max(from, 0), to).join(" ");

  return causes.flatMap((cause, start) => {
    if (!cause || keys[start - 1] === keys[start]) return [];
    let end = start + 1;
    while (keys[end] === keys[start]) end++;
    const [above, below] = [between(start - CONTEXT_LINES, start), between(end, end + CONTEXT_LINES)];
    return { file, ...cause, hashes: between(start, end), above, below };
  });
}

/** Those that were not the change's own to begin with. */
export function removedLines(woven: Weave, hash: HashLine): string {
  const isRemoved = ({ alive, added, removed }: Line): boolean =>
    !alive && removed !== undefined && isOwn(removed.entry) && !(added && isOwn(added.entry));
  return textLines(woven)
    .filter(isRemoved)
    .map(({ text }) => hash(text))
    .join(" ");
}

function textLines({ lines, now }: Weave): Line[] {
  return isBinary(now) ? [] : lines.filter(({ text }) => !text.startsWith(MODE_MARK) && !text.includes("\0"));
}

/** What was written after the last tick has no task, and takes that of the lines which it reworks or stands beside. */
function tasksOf(lines: Line[]): Map<Line, string[]> {
  const own = (line: Line): string[] | undefined =>
    line.added?.entry.tasks.length ? line.added.entry.tasks : undefined;
  let nearest = lines.map(own).find(Boolean) ?? [];
  return new Map(lines.map((line) => [line, (nearest = own(line) ?? nearest)]));
}

function answerBefore({ at = 0 }: Entry, answers: Answer[]): number | undefined {
  const index = answers.findLastIndex((each) => each.kind === "sent-back" && each.at <= at);
  return index < 0 ? undefined : index;
}
