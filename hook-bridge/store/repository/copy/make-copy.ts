// A real copy of a checkout, with its untracked and ignored files, in which checks can do no harm to the original.
import { isUtf8 } from "node:buffer";
import {
  constants,
  copyFileSync,
  mkdirSync,
  readFileSync,
  statfsSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, delimiter, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Environment } from "../../../protocol/environment";
import { PLATFORM } from "../../../runtime/machine";
import { hasCode } from "../../files/disk";
import { entriesToCopy, movedTo, virtualEnvironmentsOn, type Entry, type Move } from "./listing";
import { mayNameItsFolder, repoint } from "./repoint";

/** Between two looks at the signal. */
const BATCH = 200;

export interface CopyRequest {
  checkout: string;
  /** An empty private folder. */
  into: string;
  env: Environment;
  mostBytes: number;
  signal: AbortSignal;
}

export interface Copy {
  /** Where the checkout's copy is. */
  root: string;
  moves: Move[];
}

/** Undefined if it would be too large, or if the signal came first. */
export async function makeCopy({ checkout, into, env, mostBytes, signal }: CopyRequest): Promise<Copy | undefined> {
  const root = join(into, basename(checkout));
  const spare = join(into, ".outside");
  const moves: Move[] = [[checkout, root]];
  for (const folder of virtualEnvironmentsOn(env.PATH?.split(delimiter) ?? [])) {
    if (movedTo(moves, folder) === undefined) moves.push([folder, join(spare, String(moves.length), basename(folder))]);
  }

  const { bavail, bsize } = statfsSync(into);
  let room = Math.min(mostBytes, (bavail * bsize) / 2);
  const entries: Entry[] = [];
  for (const entry of entriesToCopy(moves, spare)) {
    room -= Math.max(bsize, entry.kind === "file" ? entry.stats.size : 0);
    if (room < 0) return undefined;
    if (entries.push(entry) % BATCH === 0 && (await isAborted(signal))) return undefined;
  }
  for (const [index, entry] of entries.entries()) {
    if (index % BATCH === 0 && (await isAborted(signal))) return undefined;
    place(entry, moves);
  }
  return { root, moves };
}

async function isAborted(signal: AbortSignal): Promise<boolean> {
  await setImmediate();
  return signal.aborted;
}

function place(entry: Entry, moves: Move[]): void {
  if (entry.kind === "folder") return void mkdirSync(entry.to, { recursive: true });
  if (entry.kind === "link") return link(entry.target, entry.to);
  const { from, to, stats } = entry;
  try {
    const bytes = mayNameItsFolder(from, stats.size) ? readFileSync(from) : undefined;
    if (bytes && isUtf8(bytes)) writeFileSync(to, repoint(bytes.toString(), moves), { mode: stats.mode });
    else copyFileSync(from, to, constants.COPYFILE_FICLONE);
    // Build tools tell by these times what is up to date.
    utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  } catch (error) {
    // If the checks need a file that has gone or is closed to us, the untouched copy will fail them.
    if (!hasCode(error, "ENOENT", "EACCES", "EPERM", "EBUSY")) throw error;
  }
}

/** Windows lets anybody make a junction, but not a link. */
function link(target: string, path: string): void {
  symlinkSync(target, path, PLATFORM === "win32" ? "junction" : undefined);
}
