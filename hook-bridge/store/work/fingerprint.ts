// What release 0.1.0 verified stays verified while the files that its hooks saw written keep their content.
import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import type { Fingerprint } from "../../protocol/schemas/change-record";
import type { LoggedWrite } from "../../protocol/schemas/work";
import { isFile, stampOf } from "../files/disk";

/** A commit leaves it as it is. So does removing a worktree, whose files can no longer change. */
export function matchesFingerprint(fingerprint: Fingerprint, taken: number, writes: LoggedWrite[]): boolean {
  return writes.every(({ checkout, file, at = 0 }) =>
    existsSync(checkout) ? isUnchanged(fingerprint, `${checkout}/${file}`) : at <= taken,
  );
}

/** An entry is the hash, then the stamp. */
function isUnchanged(fingerprint: Fingerprint, path: string): boolean {
  const [hash, stamp] = fingerprint[path]?.split(" ") ?? [];
  return (stamp !== undefined && existsSync(path) && stamp === stampOf(path)) || hash === fileHash(path);
}

export function fileHash(path: string): string {
  if (!isFile(path)) return "absent";
  return hash("sha256", readFileSync(path), "base64url");
}
