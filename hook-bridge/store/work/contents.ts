// Files' contents, kept by hash in this computer's data: outside the vault and the repository, and readable only by the user.
import { hash as hashOf } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readlinkSync, utimesSync, writeFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../../protocol/dates";
import { sameVersion, type Version } from "../../protocol/schemas/work";
import type { Content } from "../../protocol/work/merge";
import { changedSince, hasCode, ifWritable, statsOf } from "../files/disk";
import { replaceFile } from "../files/replace-file";
import type { Places } from "../projects/places";

const LARGEST_KEPT_BYTES = 2 * 1024 * 1024;
export const LINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";
export const EXECUTABLE_MODE = "100755";

export function workFolder({ data }: Pick<Places, "data">): string {
  return join(data, "work");
}

/** Makes one of the work folder's own folders, if it is not there. */
export function privateFolder(
  places: Pick<Places, "data">,
  name: "contents" | "calls" | "surveys" | "reopening",
): string {
  const folder = join(workFolder(places), name);
  if (!existsSync(folder)) mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

export function contentPath(places: Pick<Places, "data">, hash: string): string {
  return join(workFolder(places), "contents", hash);
}

/** A file as it is now. Without `bytes`, `version` stands for it. */
export type FileNow = { bytes: Buffer; mode: string; permissions?: number } | { bytes?: undefined; version: Version };

/** A link is read as the path that it holds. A folder, a pipe or a device counts as no file. */
export function readFileNow(path: string, withContent = true): FileNow {
  const stats = statsOf(path);
  if (!stats || !(stats.isFile() || stats.isSymbolicLink())) return { version: null };
  const named = { version: unreadVersion(stats) };
  const { mode, omitted } = named.version;
  if (omitted === "oversized" || !withContent) return named;
  try {
    return {
      bytes: mode === LINK_MODE ? readlinkSync(path, "buffer") : readFileSync(path),
      mode,
      permissions: stats.mode & 0o777,
    };
  } catch (error) {
    if (hasCode(error, "ENOENT")) return { version: null };
    if (hasCode(error, "EACCES", "EPERM", "EBUSY")) return named;
    throw error;
  }
}

/** What stands for a file whose content is not read. */
export function unreadVersion(stats: Stats): NonNullable<Version> {
  const mode = stats.isSymbolicLink() ? LINK_MODE : stats.mode & 0o100 ? EXECUTABLE_MODE : "100644";
  const omitted = stats.size > LARGEST_KEPT_BYTES ? "oversized" : "unrecorded";
  return { hash: `${stats.size}-${stats.mtimeMs}`, mode, omitted };
}

export function versionOf(reading: FileNow): Version {
  if (!reading.bytes) return reading.version;
  // Loading node:crypto takes a tenth of a hook's time, so it waits until there is something to hash.
  const hash = hashOf("sha256", reading.bytes);
  return { hash: hash.slice(0, 32), mode: reading.mode, permissions: reading.permissions };
}

/** `flush` is for content that is about to be the only copy. */
export function keep(places: Pick<Places, "data">, reading: FileNow, flush = false): Version {
  const version = versionOf(reading);
  if (!version || !reading.bytes) return version;
  const path = join(privateFolder(places, "contents"), version.hash);
  // Its time tells the clean-up that it is in use.
  if (!flush && statsOf(path)?.size === reading.bytes.length) utimesSync(path, new Date(), new Date());
  else if (flush || !createContent(path, reading.bytes)) replaceFile(path, reading.bytes, { mode: 0o600, flush });
  return version;
}

/** False if it could not be made, or is there. It needs no draft: one that was cut short has the wrong size and hash. */
function createContent(path: string, bytes: Buffer): boolean {
  const created = ifWritable(() => {
    writeFileSync(path, bytes, { mode: 0o600, flag: "wx" });
    return true;
  });
  return created ?? false;
}

/** Whether the file at `path` still is `version`. */
export function hasVersion(path: string, version: Version): boolean {
  return sameVersion(version, versionOf(readFileNow(path, !version?.omitted)));
}

/** Undefined for a content that was not kept, has expired, or is damaged. */
export function readContent(places: Pick<Places, "data">, version: Version): Content | undefined {
  if (!version) return null;
  const { bytes } = version.omitted ? { bytes: undefined } : readFileNow(contentPath(places, version.hash));
  const whole = bytes && versionOf({ bytes, mode: version.mode })?.hash === version.hash;
  return whole ? { bytes: bytes.toString("latin1"), mode: version.mode } : undefined;
}

/** Undefined for a file that is too large, or closed to us. */
export function contentNow(path: string): Content | undefined {
  const reading = readFileNow(path);
  return reading.bytes ? { bytes: reading.bytes.toString("latin1"), mode: reading.mode } : reading.version && undefined;
}

/** A file name that stands for a path. Two long paths may share one, so what is stored under it names its own. */
export function fileNameForPath(path: string): string {
  return Buffer.from(path).subarray(-75).toString("hex");
}

/** True once a day, if anything has been recorded. */
export function isTidyingDue(places: Pick<Places, "data">): boolean {
  const mark = join(workFolder(places), "tidied");
  if (!existsSync(workFolder(places)) || changedSince(mark, Date.now() - DAY_MS)) return false;
  return ifWritable(() => replaceFile(mark, "")) ?? false;
}
