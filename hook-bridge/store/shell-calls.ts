// What a shell call changed, found by comparing the checkout's dirty files across it.
import { existsSync, lstatSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { glance } from "./disk";
import { git } from "./git";
import { readDisposable, writeDisposable } from "./json-file";
import type { Places } from "./places";
import { fileNameOf, sessionsFolder } from "./sessions";
import { walk } from "./walk";

const WALK_LIMIT = 20_000;

/** `writes` are the files that the command visibly writes. `checkout` is set if it runs a program that may write more. */
export interface ShellCallNote {
  writes: string[];
  checkout?: string;
}

const noteSchema = (): z.ZodMiniType<ShellCallNote> =>
  z.object({ writes: z.array(z.string()), checkout: z.optional(z.string()) });

/** Before the call. Git runs only once a session here: the file's own time marks the start. */
export function beginShellCall(places: Places, session: string, call: string, note: ShellCallNote): void {
  if (note.checkout !== undefined && !readDirty(places, session, note.checkout))
    listDirty(places, session, note.checkout);
  writeDisposable(callPath(places, session, call), note);
}

/** After the call: the files that changed during it. Undefined if the call was not noted. */
export function endShellCall(
  places: Places,
  session: string,
  call: string,
): { visible: string[]; found: string[] } | undefined {
  const path = callPath(places, session, call);
  const note = existsSync(path) ? readDisposable(glance(path), noteSchema()) : undefined;
  if (!note) return undefined;
  const started = statSync(path).mtimeMs;
  rmSync(path, { force: true });

  const visible = note.writes.filter((file) => changedAt(file) >= started);
  if (note.checkout === undefined) return { visible, found: [] };
  const before = readDirty(places, session, note.checkout) ?? {};
  const after = listDirty(places, session, note.checkout);
  // A file that was already gone has no time of its own, and its folder may have changed for another reason.
  const candidates = Object.keys({ ...before, ...after }).filter((file) => before[file] !== false || existsSync(file));
  return { visible, found: candidates.filter((file) => !note.writes.includes(file) && changedAt(file) >= started) };
}

/** Each dirty file, and whether it exists. Without git, every file counts as dirty. */
function listDirty(places: Places, session: string, checkout: string): Record<string, boolean> {
  const files = Object.fromEntries(dirtyFiles(checkout).map((file) => [file, existsSync(file)]));
  writeDisposable(callPath(places, session, "dirty"), { checkout, files });
  return files;
}

function dirtyFiles(checkout: string): string[] {
  const status = existsSync(join(checkout, ".git"))
    ? git(checkout, ["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames"])
    : undefined;
  if (status === undefined) return [...walk(checkout, WALK_LIMIT)];
  const files = status.split("\0").flatMap((entry) => (entry === "" ? [] : [join(checkout, entry.slice(3))]));
  return files.flatMap((file) => (existsSync(join(file, ".git")) ? dirtyFiles(file) : [file]));
}

function readDirty(places: Places, session: string, checkout: string): Record<string, boolean> | undefined {
  const schema = z.object({ checkout: z.string(), files: z.record(z.string(), z.boolean()) });
  const known = readDisposable(glance(callPath(places, session, "dirty")), schema);
  return known?.checkout === checkout ? known.files : undefined;
}

/** The time of a file's last change, or of its folder's if it is gone. A move or a copy cannot set this time back. */
function changedAt(path: string): number {
  return existsSync(path) ? lstatSync(path).ctimeMs : changedAt(dirname(path));
}

function callPath(places: Places, session: string, call: string): string {
  return join(sessionsFolder(places), `${fileNameOf(session)}.${fileNameOf(call)}.json`);
}
