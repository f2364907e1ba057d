// Writes that must survive a crash and other writers. The lock library is slow to load, so the gate never imports this.
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { lock } from "proper-lockfile";
import { messageOf, Refusal } from "../protocol/refusal";
import { hasCode, readText, realPath } from "./disk";
import { jsonText } from "./json-file";

export const STALE_LOCK_MS = 5000;

/** Not write-file-atomic: it ignores a short write, so on a full disk it would put half a file in place. */
export function writeText(path: string, text: string, mode?: number): void {
  const real = realPath(path);
  const draft = join(dirname(real), `.${basename(real)}.${process.pid}.tmp`);
  try {
    mkdirSync(dirname(real), { recursive: true });
    const kept = mode ?? statSync(real, { throwIfNoEntry: false })?.mode;
    writeFileSync(draft, text, { flush: true, mode: kept });
    if (kept !== undefined) chmodSync(draft, kept);
    renameSync(draft, real);
  } catch (cause) {
    if (existsSync(draft)) rmSync(draft);
    throw unwritable(path, cause);
  }
}

export function writeJson(path: string, value: object): void {
  writeText(path, `${jsonText(value, 2)}\n`);
}

/** Reads the file just before writing it, since Obsidian and the model do not take our lock. */
export function editText(path: string, edit: (text: string) => string): void {
  const before = readText(path) ?? "";
  const after = edit(before);
  if (after !== before) writeText(path, after);
}

/** `work` is synchronous: the lock is held for milliseconds, and one left by a killed process is soon taken over. */
export async function withLock<Result>(folder: string, work: () => Result): Promise<Result> {
  const lockfilePath = join(folder, "lock");
  let release: () => Promise<void>;
  try {
    mkdirSync(folder, { recursive: true });
    release = await acquire(folder, lockfilePath, Date.now() + 6 * STALE_LOCK_MS);
  } catch (cause) {
    if (!hasCode(cause, "ELOCKED")) throw unwritable(lockfilePath, cause);
    throw new Refusal(`${lockfilePath} is held by another process. Try again; if none is running, delete it.`);
  }
  try {
    return work();
  } finally {
    await release();
  }
}

/** The library's own retries would also wait out a full or read-only disk. */
async function acquire(folder: string, lockfilePath: string, deadline: number): Promise<() => Promise<void>> {
  for (;;) {
    try {
      return await lock(folder, { lockfilePath, stale: STALE_LOCK_MS, realpath: false });
    } catch (error) {
      if (!hasCode(error, "ELOCKED") || Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 40));
    }
  }
}

function unwritable(path: string, cause: unknown): Refusal {
  const cure = hasCode(cause, "ENOSPC", "EDQUOT", "EFBIG") ? "Free some disk space" : "Make its folder writable";
  return new Refusal(`${path} could not be written (${messageOf(cause)}), and is unchanged. ${cure}, and try again.`, {
    cause,
  });
}
