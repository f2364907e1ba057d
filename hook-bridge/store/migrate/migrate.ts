// Brings what release 0.1.0 or 0.2.0 stored to format 2. Killed at any point, it is still due, and the next run finishes it.
import { utimesSync } from "node:fs";
import { isRefusal, messageOf, refusal } from "../../protocol/refusal";
import { BRIDGE_NOT_UPDATED, MIGRATION_FAILED } from "../../protocol/refusals/setup";
import { lockPath, withLock } from "../files/lock";
import { followInstall, type Places } from "../projects/places";
import { convertStore } from "./convert-store";
import { isBridgeEarlier } from "./due";
import { moveData } from "./move-data";
import { leaveSharedStore } from "./shared-store";

/** `otherStore` is converted beside this install's own. */
export async function migrate(places: Places, otherStore?: string): Promise<void> {
  if (isBridgeEarlier(places)) throw refusal(BRIDGE_NOT_UPDATED, { path: places.bridge });
  // A large store takes longer than a lock is trusted.
  const keepLock = (): void => utimesSync(lockPath(places.data), new Date(), new Date());
  await withLock(places.data, () => {
    moveData(places);
    followInstall(places);
    leaveSharedStore(places, keepLock);
    convertStore(places, keepLock);
    if (otherStore !== undefined) convertStore({ ...places, store: otherStore }, keepLock);
  }).catch((error: unknown) => {
    throw isRefusal(error) ? error : refusal(MIGRATION_FAILED, { why: messageOf(error) });
  });
}
