// What the record last knew of a checkout: its latest survey, and the edits that were logged since.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { surveySchema, versionSchema, type Version } from "../../protocol/schemas/work";
import { readOrEmpty } from "../files/disk";
import { appendJournal, readJournal, sizeOf } from "../files/journal";
import { readDisposable, writeDisposable } from "../files/json-file";
import type { Places } from "../projects/places";
import { fileNameForPath, privateFolder, workFolder } from "./contents";

const knownSchema = z.object({
  ...surveySchema.shape,
  checkout: z.string(),
  /** The untracked files that are not kept, and so not among `files`. */
  data: z.string(),
  unmerged: z.array(z.string()),
  /** What git ignores, each with what tells it again after a move. */
  ignored: z.record(z.string(), z.string()),
  /** The files that git's status cannot vouch for, as long as `key` stays the same. */
  unvouched: z.object({ key: z.optional(z.string()), files: z.array(z.string()) }),
  /** How long the reflog of HEAD is, as long as `key` stays the same. */
  reflog: z.object({ key: z.optional(z.string()), length: z.number() }),
  /** In a small checkout, the stamp of every path. */
  watched: z.optional(z.record(z.string(), z.string())),
});
export type Known = z.infer<typeof knownSchema>;

/** A step that is in `log` already. */
export interface NotedEdit {
  checkout: string;
  file: string;
  id?: string;
  before?: Version;
  after?: Version;
  log?: string;
  /** The change whose plan covers it. */
  by?: string;
}

const [text, side] = [z.optional(z.string()), z.optional(z.nullable(versionSchema))];
const editSchema = z.object({
  checkout: z.string(),
  file: z.string(),
  id: text,
  before: side,
  after: side,
  log: text,
  by: text,
});

export function readKnown(places: Places, checkout: string): Known | undefined {
  const known = readDisposable(readOrEmpty(pathOf(places, checkout, "json")), knownSchema);
  return known?.checkout === checkout ? known : undefined;
}

export function isKnown(places: Places, checkout: string): boolean {
  return existsSync(pathOf(places, checkout, "json"));
}

export function saveKnown(places: Places, known: Known): void {
  privateFolder(places, "surveys");
  writeDisposable(pathOf(places, known.checkout, "json"), { ...known, staged: undefined, isNew: undefined });
}

/** For whoever writes a file and logs that at once. The next comparison then goes on from there. */
export function noteEdits(places: Places, edits: NotedEdit[]): void {
  privateFolder(places, "surveys");
  for (const checkout of new Set(edits.map((edit) => edit.checkout))) {
    const own = edits.filter((edit) => edit.checkout === checkout);
    const lines = own.map(({ file, id, before, after, log, by }) => ({ checkout, file, id, before, after, log, by }));
    appendJournal(pathOf(places, checkout, "jsonl"), ...lines);
  }
}

/** `forget` leaves them if more have come since. To meet one again does no harm. */
export function readEdits(places: Places, checkout: string): { edits: NotedEdit[]; forget: () => void } {
  const path = pathOf(places, checkout, "jsonl");
  const size = sizeOf(path);
  return {
    edits: size === 0 ? [] : readJournal(path, editSchema).filter((edit) => edit.checkout === checkout),
    forget: () => void (size > 0 && sizeOf(path) === size && rmSync(path, { force: true })),
  };
}

function pathOf(places: Places, checkout: string, extension: string): string {
  return join(workFolder(places), "surveys", `${fileNameForPath(checkout)}.${extension}`);
}
