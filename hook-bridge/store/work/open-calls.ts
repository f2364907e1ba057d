// What the hook before a call leaves for the hook after it.
import { existsSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { surveySchema, versionSchema, type Survey } from "../../protocol/schemas/work";
import { changedSince, namesIn, readOrEmpty, unwritable } from "../files/disk";
import { jsonText, readDisposable } from "../files/json-file";
import type { Places } from "../projects/places";
import { fileNameOf } from "../sessions/sessions";
import { fileNameForPath, privateFolder, readFileNow, workFolder, type FileNow } from "./contents";

/** The open call that runs `pace` among other things has this ID too. */
export const RUNNING_PACE = "running-pace";

/** A write that the gate let through, with all that recording it needs. */
const intendedWrite = z.object({
  project: z.string(),
  checkout: z.string(),
  file: z.string(),
  /** The path of the log that it goes to. */
  log: z.string(),
  change: z.optional(z.string()),
  underWay: z.array(z.string()),
  unplanned: z.boolean(),
  /** It is code, or prose in the change's scope: the turn then has work to finish. */
  counts: z.boolean(),
  drift: z.boolean(),
  /** It may end a pass, which the overview note shows. */
  unsettles: z.boolean(),
});
export type IntendedWrite = z.infer<typeof intendedWrite>;

/** The file as it was. Its bytes are here and not under a hash, because loading a hash function would slow the gate. */
const earlier = z.object({ base64: z.optional(z.string()), version: z.nullable(versionSchema) });

const openCallSchema = (): z.ZodMiniType<OpenCall> =>
  z.object({
    at: z.number(),
    session: z.string(),
    writes: z.array(z.object({ intended: intendedWrite, earlier })),
    compared: z.optional(
      z.object({
        teammate: z.boolean(),
        routine: z.array(z.string()),
        opaque: z.boolean(),
        change: z.string(),
        surveys: z.record(z.string(), surveySchema),
      }),
    ),
  });

export interface OpenCall {
  at: number;
  session: string;
  writes: { intended: IntendedWrite; earlier: z.infer<typeof earlier> }[];
  /** For a call that may write what the gate cannot see. */
  compared?: Comparison;
}

export interface Comparison {
  teammate: boolean;
  /** What git or a package manager does in the call. */
  routine: string[];
  /** A program other than those runs too. */
  opaque: boolean;
  /** The session's, or empty. */
  change: string;
  /** By checkout. */
  surveys: Record<string, Survey>;
}

/** A file tool's call is known by the first file that it writes. */
export function writesCallId(paths: string[]): string {
  return fileNameForPath(paths[0] ?? "");
}

/** `id` tells the call from the session's others. */
export function openCall(
  places: Places,
  session: string,
  id: string,
  writes: IntendedWrite[],
  compared?: Comparison,
): void {
  const at = Date.now();
  const noted = writes.map((intended) => {
    const reading = readFileNow(join(intended.checkout, intended.file));
    if (!reading.bytes) return { intended, earlier: { version: reading.version } };
    const { bytes, ...modes } = reading;
    return { intended, earlier: { base64: bytes.toString("base64"), version: { hash: "", ...modes } } };
  });
  const path = callPath(places, session, id);
  try {
    privateFolder(places, "calls");
    // A refused call leaves its file. To write over one makes some file systems wait for the disk.
    if (existsSync(path)) unlinkSync(path);
    // With the encoding named, Node writes a text in one native call.
    writeFileSync(path, jsonText({ at, session, writes: noted, compared }), { encoding: "utf8", mode: 0o600 });
  } catch (cause) {
    throw unwritable(path, cause);
  }
}

export function earlierReading({ earlier: { base64, version } }: OpenCall["writes"][number]): FileNow {
  return base64 === undefined || !version ? { version } : { ...version, bytes: Buffer.from(base64, "base64") };
}

export function readOpenCall(places: Places, session: string, id: string): OpenCall | undefined {
  return readDisposable(readOrEmpty(callPath(places, session, id)), openCallSchema());
}

export function closeCall(places: Places, session: string, id: string): void {
  const path = callPath(places, session, id);
  if (existsSync(path)) unlinkSync(path);
}

/** Those of any session that began since then. One that the person refused stays open, so older ones mean little. */
export function callsOpenSince(places: Places, since: number): OpenCall[] {
  const folder = join(workFolder(places), "calls");
  return namesIn(folder)
    .map((name) => join(folder, name))
    .filter((path) => changedSince(path, since))
    .flatMap((path) => readDisposable(readOrEmpty(path), openCallSchema()) ?? []);
}

function callPath(places: Places, session: string, id: string): string {
  return join(
    workFolder(places),
    "calls",
    `${fileNameOf(session).slice(0, 60)}.${id.replace(/\W/g, "_").slice(-160)}.json`,
  );
}
