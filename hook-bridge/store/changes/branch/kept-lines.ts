// The hashes of the lines that closed changes wrote, in one journal for each month. They outlast the kept contents.
import { hash } from "node:crypto";
import { join } from "node:path";
import { redact } from "../../../protocol/redact";
import type { ClosedChange } from "../../../protocol/schemas/closed-change";
import { keptLinesSchema, type KeptLines } from "../../../protocol/schemas/kept-lines";
import { chainsWithWork } from "../../../protocol/work/chain";
import { entriesOf, isOwn } from "../../../protocol/work/entries";
import type { HashedLine } from "../../../protocol/work/lines/locate";
import { BARE } from "../../../protocol/work/lines/marks";
import { addedRuns, removedLines } from "../../../protocol/work/lines/runs";
import { linesOf } from "../../../protocol/work/merge";
import { namesIn, readOrEmpty } from "../../files/disk";
import { appendJournal } from "../../files/journal";
import { readDisposable } from "../../files/json-file";
import type { Project } from "../../projects/project";
import { weaveOf } from "../../work/chains";
import { readWorkLog } from "../../work/work-log";

const HASH_LENGTH = 8;
/** What a formatter adds, removes or exchanges. */
const FORMAT = /[\s\uFEFF'"]+|[,;]\s*$/g;

type Written = Pick<ClosedChange, "id" | "plan" | "record" | "closedAt">;

/** A secret is left out, since a short one could be guessed from its hash. */
export function hashLine(text: string): string {
  const digest = hash("sha256", redact(text).replace(FORMAT, ""), "base64url").slice(0, HASH_LENGTH);
  return weightOf(text) > 0 ? digest : BARE + digest.slice(1);
}

export function hashedLines(text: string): HashedLine[] {
  return linesOf(text).map((line) => ({ hash: hashLine(line), weight: weightOf(line) }));
}

/** As far as its contents are still kept. */
export function linesIn({ places }: Project, { id, plan, record, closedAt }: Written, log: string): KeptLines {
  const entries = entriesOf(readWorkLog(log), plan.tasks);
  const began = entries.find(isOwn)?.at ?? closedAt;
  const kept: KeptLines = { id, created: record.created, began, at: closedAt, runs: [], removed: {} };
  const hashBytes = (bytes: string): string => hashLine(Buffer.from(bytes, "latin1").toString());
  for (const chain of chainsWithWork(entries)) {
    const woven = weaveOf(places, chain);
    kept.runs = kept.runs.concat(woven ? addedRuns(chain.file, woven, record.answers ?? [], hashBytes) : []);
    kept.removed[chain.file] = woven ? removedLines(woven, hashBytes) : "";
  }
  return kept;
}

export function keepLines(project: Project, closed: Written, log: string): void {
  const kept = linesIn(project, closed, log);
  if (Object.keys(kept.removed).length > 0) appendJournal(journalPath(project, closed.id), kept);
}

/** One for each time that the change was closed, oldest first. */
export function keptLinesOf(project: Project, id: string): KeptLines[] {
  const all = entriesWith(journalPath(project, id), [`"id":${JSON.stringify(id)},`]);
  return all.filter(({ created }) => created === all.at(-1)?.created);
}

/** Those that may have any of these hashes or names. No other is parsed. */
export function keptLinesWith({ store }: Project, words: string[]): KeptLines[] {
  const folder = join(store, "lines");
  return namesIn(folder).flatMap((name) => entriesWith(join(folder, name), words));
}

function entriesWith(path: string, words: string[]): KeptLines[] {
  return readOrEmpty(path)
    .split("\n")
    .filter((line) => words.some((word) => line.includes(word)))
    .flatMap((line) => readDisposable(line, keptLinesSchema) ?? []);
}

function journalPath({ store }: Project, id: string): string {
  return join(store, "lines", `${/\d{6}/.exec(id)?.[0] ?? "undated"}.jsonl`);
}

function weightOf(text: string): number {
  return text.replace(/[^\p{L}\p{N}]+/gu, "").length;
}
