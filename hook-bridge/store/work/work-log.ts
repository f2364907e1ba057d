// Each change's log of writes and ticks. An append needs no lock, so the quick hooks write it.
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { logEntrySchema, type LogEntry } from "../../protocol/schemas/work";
import { namesIn, readOrEmpty, statsOf } from "../files/disk";
import { appendJournal, readJournal, sizeOf } from "../files/journal";
import type { Project } from "../projects/project";
import { fileNameOf } from "../sessions/sessions";

const SUFFIX = ".touched.jsonl";
/**
 * Where a log is while its change is live, and once that is closed. What a session wrote under no change is `unplanned`
 * if the person had opened the gate, and `stray` if it was closed.
 */
export const LOG_FOLDERS = ["changes", "closed", "unplanned", "stray"] as const;
export type LogFolder = (typeof LOG_FOLDERS)[number];

const ENTRY = /"checkout":("(?:[^"\\]|\\.)*"),"file":("(?:[^"\\]|\\.)*"),"origin":"(\w+)"/g;

let entriesMade = 0;
let asked: { stamp: string; files: Set<string> } | undefined;

/** `name` is a change's ID, or a session's. */
export function logPath({ store }: Pick<Project, "store">, folder: LogFolder, name: string): string {
  return join(store, folder, `${fileNameOf(name)}${SUFFIX}`);
}

export function readWorkLog(path: string): LogEntry[] {
  return withoutUnbegun(readJournal(path, logEntrySchema));
}

/** Those in which the change has written. It looks at the text alone: the gate asks this, and a log may be long. */
export function checkoutsIn(path: string): string[] {
  return [...new Set(scanLog(path).flatMap(({ checkout, isOwn }) => (isOwn ? checkout : [])))].map(unquoted);
}

/** An undo's writes are logged just before the line that begins it. Without that line, it was killed before it wrote any. */
function withoutUnbegun(log: LogEntry[]): LogEntry[] {
  const begun = new Set(log.map((entry) => entry.begun?.at));
  return log.filter(({ reversal }) => reversal === undefined || begun.has(reversal));
}

export function appendWorkLog(path: string, ...entries: LogEntry[]): void {
  const at = Date.now();
  appendJournal(
    path,
    ...entries.map(({ checkout, file, origin, ...rest }) => ({ at, checkout, file, origin, ...rest })),
  );
}

/** Tells an entry from the others of its log. */
export function newEntryId(): string {
  return Math.random().toString(36).slice(2) + (entriesMade++).toString(36);
}

/** Whether the change has written the file. */
export function logHasFile(path: string, file: string): boolean {
  const stamp = `${path} ${sizeOf(path)} ${statsOf(path)?.ctimeMs}`;
  // One command may ask this of thousands of files.
  if (asked?.stamp !== stamp) asked = { stamp, files: loggedFiles(path, "own") };
  return asked.files.has(file);
}

export function loggedFiles(path: string, whose: "own" | "any", checkout?: string): Set<string> {
  const quoted = checkout && JSON.stringify(checkout);
  const entries = scanLog(path).filter(
    (entry) => (entry.isOwn || whose === "any") && (quoted ?? entry.checkout) === entry.checkout,
  );
  return new Set(entries.map(({ file }) => unquoted(file)));
}

/** An entry's checkout, file and origin stand together in its line. The first two are still JSON. */
function scanLog(path: string): { checkout: string; file: string; isOwn: boolean }[] {
  return [...readOrEmpty(path).matchAll(ENTRY)].map(([, checkout = "", file = "", origin]) => {
    return { checkout, file, isOwn: origin === "named" || origin === "found" };
  });
}

function unquoted(json: string): string {
  return json.includes("\\") ? String(JSON.parse(json)) : json.slice(1, -1);
}

/** The logs of what sessions wrote under no change. */
export function sessionLogs(project: Pick<Project, "store">): string[] {
  return [...logsIn(project, "unplanned"), ...logsIn(project, "stray")].map(({ path }) => path);
}

export function logsIn({ store }: Pick<Project, "store">, folder: LogFolder): { name: string; path: string }[] {
  return namesIn(join(store, folder))
    .filter((name) => name.endsWith(SUFFIX))
    .map((name) => ({ name: name.slice(0, -SUFFIX.length), path: join(store, folder, name) }));
}

/** Adds to the log at `to`, if there is one. */
export function moveLog(from: string, to: string): void {
  if (!existsSync(from)) return;
  mkdirSync(dirname(to), { recursive: true });
  if (!existsSync(to)) return renameSync(from, to);
  appendFileSync(to, readFileSync(from));
  rmSync(from);
}
