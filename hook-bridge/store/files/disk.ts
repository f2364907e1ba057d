import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  type Dirent,
  type Stats,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf, refusal, Refusal, stated } from "../../protocol/refusal";
import { DISK_FULL, FOLDER_IN_THE_WAY, NOT_UTF8, UNWRITABLE } from "../../protocol/refusals/files";

export { PLATFORM } from "../../runtime/machine";

const MOST_LINKS = 40;

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return typeof error === "object" && error !== null && "code" in error && codes.includes(String(error.code));
}

/** The disk is full or read-only, or something else stands where we would write. */
export function isUnwritable(error: unknown): boolean {
  return hasCode(error, "ENOSPC", "EDQUOT", "EFBIG", "EROFS", "EACCES", "EPERM", "EISDIR", "ENOTDIR", "EEXIST");
}

/** For a cache or a note of what happened: a full or read-only disk changes no decision. */
export function ifWritable<Result>(write: () => Result): Result | undefined {
  try {
    return write();
  } catch (error) {
    if (!isUnwritable(error)) throw error;
  }
}

/** Names the file and the cure. It keeps the system's code, which `isUnwritable` reads. */
export function unwritable(path: string, cause: unknown): Refusal {
  const sentence = hasCode(cause, "ENOSPC", "EDQUOT", "EFBIG") ? DISK_FULL : UNWRITABLE;
  const code = cause instanceof Object && "code" in cause ? cause.code : undefined;
  const why = messageOf(cause).split(",", 1).join("");
  return Object.assign(refusal(sentence, { path, why }), { cause, code });
}

/** A BOM is kept, so that an edit can keep it too. Bytes that are not UTF-8 are refused: writing back would lose them. */
export function decode(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new Refusal(stated(NOT_UTF8, { name }), { cause });
  }
}

/** Undefined if there is no such file. */
export function readText(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  try {
    return decode(readFileSync(path), path);
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw hasCode(error, "EISDIR") ? refusal(FOLDER_IN_THE_WAY, { path }) : error;
  }
}

/** For a look at someone else's file, which is never written back. Empty if there is none. */
export function readOrEmpty(path: string): string {
  try {
    return isFile(path) ? readFileSync(path, "utf8") : "";
  } catch (error) {
    // It went between the look and the read. For a process's file, that is ESRCH.
    if (hasCode(error, "ENOENT", "ESRCH")) return "";
    throw error;
  }
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Changes whenever the file does. Undefined while a second edit could fall within the same tick of the clock. */
export function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return "absent";
  const { ino, size, mtimeMs, ctimeMs } = stats;
  return Date.now() - ctimeMs > tickOf(ctimeMs) ? `${ino},${size},${mtimeMs},${ctimeMs}` : undefined;
}

/** Empty if there is no such folder, or if it is closed to us. */
export function namesIn(folder: string): string[] {
  return orEmpty(() => readdirSync(folder));
}

/** The same, with the kind of each. */
export function entriesOf(folder: string): Dirent[] {
  return orEmpty(() => readdirSync(folder, { withFileTypes: true }));
}

function orEmpty<Entry>(list: () => Entry[]): Entry[] {
  try {
    return list();
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "EACCES", "EPERM", "ELOOP")) return [];
    throw error;
  }
}

/** Where a write to `path` would land. The file need not exist, and may be a link to one that does not. */
export function realPath(path: string, links = 0): string {
  if (existsSync(path)) return existingPath(path);
  if (dirname(path) === path) return path;
  const place = join(realPath(dirname(path), links), basename(path));
  try {
    const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink && links < MOST_LINKS ? realPath(resolve(dirname(place), readlinkSync(place)), links + 1) : place;
  } catch (error) {
    if (hasCode(error, "ENOENT", "EINVAL", "ENOTDIR", "ENAMETOOLONG", "ELOOP", "EACCES", "ERR_INVALID_ARG_VALUE"))
      return place;
    throw error;
  }
}

/** The system's own call gives the case that is on disk, but fails on Windows for a RAM disk or a cloud drive. */
function existingPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (hasCode(error, "EISDIR", "UNKNOWN", "ENOSYS", "EINVAL", "EPERM", "ENOENT")) return realpathSync(path);
    throw error;
  }
}

/** How far a file's time may lag behind the clock. Some file systems tick in seconds. */
export function tickOf(fileTime: number): number {
  return fileTime % 10 === 0 ? 2000 : 25;
}

/** Of a link itself, not of its target. Undefined if there is no such file, or if it is closed to us. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, "ENOTDIR", "EACCES", "ENAMETOOLONG", "ELOOP")) return undefined;
    throw error;
  }
}

/** By the time that a move or a copy cannot set back. Within one tick of the disk's clock, the answer is yes. */
export function changedSince(path: string, since: number): boolean {
  const changed = statsOf(path)?.ctimeMs;
  return changed !== undefined && changed > since - tickOf(changed);
}
