// Each change's log of writes and ticks. An append needs no lock, so the quick hooks write it.
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { logEntrySchema, type LogEntry } from "../../protocol/schemas/work";
import { changedSince, namesIn, readOrEmpty } from "../files/disk";
import { appendJournal, readJournal } from "../files/journal";
import { readDisposable } from "../files/json-file";
import type { Project } from "../projects/project";
import { fileNameOf } from "../sessions/sessions";

const SUFFIX = ".touched.jsonl";
/** Where a log is while its change is live, once that is closed, and while what a session wrote has no change yet. */
export const LOG_FOLDERS = ["changes", "closed", "unplanned"] as const;
export type LogFolder = (typeof LOG_FOLDERS)[number];

/** `name` is a change's ID, or in `unplanned` a session's. */
export function logPath({ store }: Pick<Project, "store">, folder: LogFolder, name: string): string {
  return join(store, folder, `${fileNameOf(name)}${SUFFIX}`);
}

export function readWorkLog(path: string): LogEntry[] {
  return withoutUnbegun(readJournal(path, logEntrySchema));
}

/** Those that a log names. A line of a checkout that is known already is not parsed: a log may have thousands. */
export function checkoutsIn(path: string): string[] {
  const known: string[] = [];
  const log: LogEntry[] = [];
  for (const line of readOrEmpty(path).split("\n")) {
    const isKnown = known.some((field) => line.includes(field)) && !line.includes('"begun":');
    const entry = isKnown ? undefined : readDisposable(line, logEntrySchema);
    if (!entry) continue;
    log.push(entry);
    const field = `"checkout":${JSON.stringify(entry.checkout)}`;
    if (entry.checkout && entry.reversal === undefined && !known.includes(field)) known.push(field);
  }
  return withoutUnbegun(log).flatMap(({ checkout }) => checkout ?? []);
}

/** An undo's writes are logged just before the line that begins it. Without that line, it was killed before it wrote any. */
function withoutUnbegun(log: LogEntry[]): LogEntry[] {
  const begun = new Set(log.map((entry) => entry.begun?.at));
  return log.filter(({ reversal }) => reversal === undefined || begun.has(reversal));
}

export function appendWorkLog(path: string, ...entries: LogEntry[]): void {
  const at = Date.now();
  appendJournal(path, ...entries.map((entry) => ({ at, ...entry })));
}

/** It looks at the text alone: the gate asks this on a call, and a log may have thousands of lines. */
export function logHasFile(path: string, file: string): boolean {
  return readOrEmpty(path).includes(`"file":${JSON.stringify(file)}`);
}

/** The project's logs that have grown since then. */
export function logsSince(
  project: Pick<Project, "store">,
  since: number,
): { folder: LogFolder; name: string; path: string }[] {
  return LOG_FOLDERS.flatMap((folder) =>
    namesIn(join(project.store, folder))
      .filter((name) => name.endsWith(SUFFIX))
      .map((name) => ({ folder, name: name.slice(0, -SUFFIX.length), path: join(project.store, folder, name) })),
  ).filter(({ path }) => changedSince(path, since));
}

/** What any session has logged in a checkout since then, oldest first. */
export function loggedSince(project: Project, checkout: string, since: number): LogEntry[] {
  return logsSince(project, since)
    .flatMap(({ path }) => readWorkLog(path))
    .filter((entry) => entry.checkout === checkout && (entry.at ?? 0) >= since)
    .sort((one, other) => (one.at ?? 0) - (other.at ?? 0));
}

/** Adds to the log at `to`, if there is one. */
export function moveLog(from: string, to: string): void {
  if (!existsSync(from)) return;
  mkdirSync(dirname(to), { recursive: true });
  if (!existsSync(to)) return renameSync(from, to);
  appendFileSync(to, readFileSync(from));
  rmSync(from);
}
