import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Fingerprint, Touch } from "../protocol/records";
import { isFile } from "./disk";

export function takeFingerprint(touched: Touch[]): Fingerprint {
  return Object.fromEntries(touched.map(({ checkout, file }) => [join(checkout, file), hashOf(join(checkout, file))]));
}

/** It is of content, so a commit leaves it as it is. So does removing a worktree, whose files can no longer change. */
export function matchesFingerprint(fingerprint: Fingerprint, taken: number, touched: Touch[]): boolean {
  return touched.every(({ checkout, file, at = 0 }) =>
    existsSync(checkout) ? fingerprint[join(checkout, file)] === hashOf(join(checkout, file)) : at <= taken,
  );
}

export function hashOf(path: string): string {
  if (!isFile(path)) return "absent";
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(readFileSync(path)).digest("base64url");
}
