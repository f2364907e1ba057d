// A sandbox that is torn down, or a computer that loses power, ends a copy's remover together with its owner.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { ifWritable, namesIn, statsOf } from "../../files/disk";

export const COPY_PREFIX = "pace-proof-";
/** The owner of a copy touches it this often. Its process ID would mean nothing outside its sandbox. */
export const HEARTBEAT_MS = 2000;
const ABANDONED_MS = 30_000;

export function removeAbandonedCopies(temporaryFolder: string): void {
  for (const name of namesIn(temporaryFolder).filter((each) => each.startsWith(COPY_PREFIX))) {
    const path = join(temporaryFolder, name);
    const stats = statsOf(path);
    if (!stats?.isDirectory() || Date.now() - stats.mtimeMs < ABANDONED_MS) continue;
    ifWritable(() => rmSync(path, { recursive: true, force: true }));
  }
}
