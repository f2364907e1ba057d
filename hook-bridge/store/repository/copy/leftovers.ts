// A sandbox that is torn down, or a computer that loses power, ends a copy's remover together with its owner.
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { ifWritable, namesIn, statsOf } from "../../files/disk";

/** Nobody names a folder of their own like this. */
const COPY_NAME = /^pace-proof-[\da-f]{8}-[\da-f]{4}$/;
/** The owner of a copy touches it this often. Its process ID would mean nothing outside its sandbox. */
export const HEARTBEAT_MS = 2000;
const ABANDONED_MS = 30_000;

export function newCopyName(): string {
  return `pace-proof-${randomUUID().slice(0, 13)}`;
}

export function removeAbandonedCopies(temporaryFolder: string): void {
  for (const name of namesIn(temporaryFolder).filter((each) => COPY_NAME.test(each))) {
    const path = join(temporaryFolder, name);
    const stats = statsOf(path);
    if (!stats?.isDirectory() || Date.now() - stats.mtimeMs < ABANDONED_MS) continue;
    ifWritable(() => rmSync(path, { recursive: true, force: true }));
  }
}
