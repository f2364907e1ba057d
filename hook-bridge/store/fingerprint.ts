import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Fingerprint, Touch } from "../protocol/records";
import { isFile } from "./disk";

export function takeFingerprint(touched: Touch[]): Fingerprint {
  return Object.fromEntries(touched.map(({ checkout, file }) => [join(checkout, file), hashOf(join(checkout, file))]));
}

/** It is of content, so a commit leaves it as it is. So does removing a worktree, whose files can no longer change. */
export function matchesFingerprint(fingerprint: Fingerprint, touched: Touch[]): boolean {
  return touched.every(
    ({ checkout, file }) => !existsSync(checkout) || fingerprint[join(checkout, file)] === hashOf(join(checkout, file)),
  );
}

export function hashOf(path: string): string {
  if (!isFile(path)) return "absent";
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(readFileSync(path)).digest("base64url");
}
