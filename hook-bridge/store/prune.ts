import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../protocol/dates";
import { entriesOf } from "./disk";
import type { Places } from "./places";
import type { Project } from "./project";
import { sessionsFolder } from "./sessions";

/** Claude Code keeps a session resumable for 30 days. */
const SESSION_MS = 30 * DAY_MS;

/** Hints in a project that is off are noted beside the bridge, since nothing may be created in the store for it. */
export function hintsFolder({ bridge }: Places): string {
  return join(bridge, "hinted");
}

export function pruneStore({ places, store }: Project): void {
  for (const folder of [sessionsFolder(places), hintsFolder(places), join(store, "dialogs")]) {
    for (const { name } of entriesOf(folder)) {
      const age = Date.now() - (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
      if (age > (name.endsWith(".jsonl") ? SESSION_MS : 2 * DAY_MS)) rmSync(join(folder, name), { force: true });
    }
  }
}
