// The calls that have begun and not ended. While one is open, something of the agent's could be writing.
import { chmodSync, existsSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { DAY_MS } from "../../protocol/dates";
import { parseJson } from "../../protocol/json";
import { standingSchema } from "../../protocol/schemas/rules";
import { versionSchema } from "../../protocol/schemas/work";
import { ROUTINES } from "../../protocol/shell/effects";
import { namesIn, readOrEmpty, statsOf, unwritable } from "../files/disk";
import { jsonText, readDisposable } from "../files/json-file";
import type { Places } from "../projects/places";
import { isRunning } from "../sessions/processes";
import { fileNameOf } from "../sessions/sessions";
import { privateFolder, readFileNow, workFolder, type FileNow } from "./contents";

/** Where a write is recorded. */
const intendedWrite = z.object({
  project: z.string(),
  checkout: z.string(),
  file: z.string(),
  /** The path of the log that it goes to. */
  log: z.string(),
  change: z.optional(z.string()),
  underWay: z.array(z.string()),
  unplanned: z.boolean(),
  /** It is code, or prose in the scope of the session's own change: the turn then has work to finish. */
  counts: z.boolean(),
  drift: z.boolean(),
  /** A change has passed its checks, so the overview note may be out of date after this write. */
  unsettles: z.boolean(),
});
export type IntendedWrite = z.infer<typeof intendedWrite>;

/** The file as it was. Its bytes are here and not under a hash, because loading a hash function would slow the gate. */
const earlier = z.object({ base64: z.optional(z.string()), version: z.nullable(versionSchema) });

const commandSchema = z.object({
  /** A few words of it, such as "npm test". */
  name: z.string(),
  /** With none, it is not known where it runs. */
  checkouts: z.array(z.string()),
  /** The files that it visibly writes, and the folders and ignored files that it makes or removes whole. */
  files: z.array(z.string()),
  folders: z.array(z.string()),
  /** The logs that those files go to. */
  logs: z.array(z.string()),
  /** A program runs whose writes cannot be foreseen, and that is neither git nor a package manager. */
  opaque: z.boolean(),
  routine: z.array(z.enum(ROUTINES)),
  stages: z.boolean(),
  /** It builds, installs or tests, so what it makes where git ignores it is no source. */
  builds: z.optional(z.boolean()),
  /** Each checkout's stashes, if it uses any. */
  stashes: z.record(z.string(), z.array(z.string())),
  /** If no end is heard of, it is over with its `turn`, once the session is `idle`, or only with its `session`. */
  lasts: z.enum(["turn", "idle", "session"]),
  standing: z.optional(z.array(standingSchema)),
  /** It submits a plan, which is to get the project's checks whatever has run before that. */
  submits: z.optional(z.boolean()),
  /** It may leave a program running. */
  detaches: z.boolean(),
});
export type OpenCommand = z.infer<typeof commandSchema>;

const openCallSchema = z.object({
  id: z.string(),
  at: z.number(),
  session: z.string(),
  subagent: z.optional(z.string()),
  /** The agent's process. */
  pid: z.optional(z.number()),
  teammate: z.boolean(),
  /** A file tool's call has these, and any other a `command`. */
  edits: z.array(z.object({ intended: intendedWrite, earlier })),
  command: z.optional(commandSchema),
});
export type OpenCall = z.infer<typeof openCallSchema>;

/** Between the end of a command and its hook. */
const HOOK_DELAY_MS = 2000;

export function openCall(places: Places, call: OpenCall): void {
  const path = callPath(places, call);
  try {
    privateFolder(places, "calls");
    // To write over a file makes some file systems wait for the disk.
    if (existsSync(path)) unlinkSync(path);
    writeFileSync(path, jsonText(call), { encoding: "utf8", mode: 0o600 });
  } catch (cause) {
    if (!call.command && existsSync(path)) rmSync(path);
    throw unwritable(path, cause);
  }
}

export function notedEdit(intended: IntendedWrite): OpenCall["edits"][number] {
  const reading = readFileNow(join(intended.checkout, intended.file));
  if (!reading.bytes) return { intended, earlier: { version: reading.version } };
  const { bytes, ...modes } = reading;
  return { intended, earlier: { base64: bytes.toString("base64"), version: { hash: "", ...modes } } };
}

export function earlierReading({ earlier: { base64, version } }: OpenCall["edits"][number]): FileNow {
  return base64 === undefined || !version ? { version } : { ...version, bytes: Buffer.from(base64, "base64") };
}

export function readOpenCall(places: Places, session: string, id: string): OpenCall | undefined {
  const path = callPath(places, { session, id });
  return existsSync(path) ? readCall(path, session, id) : undefined;
}

export function closeCall(places: Places, call: Pick<OpenCall, "session" | "id">): void {
  rmSync(callPath(places, call), { force: true });
}

/** Those of every session. */
export function openCalls(places: Places): OpenCall[] {
  const folder = join(workFolder(places), "calls");
  return namesIn(folder).flatMap((name) => {
    const [session = "", id = ""] = name.split(".");
    return readCall(join(folder, name), session, id) ?? [];
  });
}

/** A session that was killed has left its calls open. Where its process is not known, they are over after a day. */
export function isForgotten({ at, pid }: OpenCall): boolean {
  return pid === undefined ? Math.abs(Date.now() - at) > DAY_MS : !isRunning(pid);
}

/** By the disk's own clock. */
export function openedAt(places: Places, call: OpenCall): number {
  return statsOf(callPath(places, call))?.mtimeMs ?? 0;
}

/** The disk's times between which a call that has just run for `durationMs` was waiting at a permission prompt. */
export function promptOf(places: Places, call: OpenCall, durationMs: number): [number, number] {
  const path = callPath(places, call);
  // That sets the time of the file's status, and so reads the disk's clock.
  chmodSync(path, 0o600);
  const { mtimeMs = 0, ctimeMs = 0 } = statsOf(path) ?? {};
  return [mtimeMs, ctimeMs - durationMs - HOOK_DELAY_MS];
}

/** On a full disk a file can still be made, though not filled. Its name then says that a command is running. */
function readCall(path: string, session: string, id: string): OpenCall | undefined {
  const text = readOrEmpty(path);
  const call = readDisposable(text, openCallSchema);
  const at = call || parseJson(text) !== undefined ? undefined : statsOf(path)?.mtimeMs;
  if (at === undefined) return call;
  const command: OpenCommand = {
    ...{ name: "a command", checkouts: [], files: [], folders: [], logs: [], routine: [], stashes: {} },
    ...{ opaque: true, stages: false, lasts: "turn", detaches: false },
  };
  return { id, at, session, teammate: false, edits: [], command };
}

function callPath(places: Places, { session, id }: Pick<OpenCall, "session" | "id">): string {
  return join(workFolder(places), "calls", `${fileNameOf(session)}.${id.replace(/\W/g, "_").slice(-100)}.json`);
}
