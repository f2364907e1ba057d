import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../../protocol/dates";
import { tempFolder } from "../../runtime/runtime";
import { entriesOf } from "../files/disk";
import type { Project } from "../projects/project";
import { removeAbandonedCopies } from "../repository/copy/leftovers";
import { asksFolder } from "./asks";
import { hintsFolder } from "./hints";
import { inboxFolder } from "./inbox";
import { sessionsFolder } from "./sessions";

/** Claude Code keeps a session resumable for 30 days. */
const SESSION_MS = 30 * DAY_MS;
const PASSING_MS = 2 * DAY_MS;
/** What a killed write leaves beside its file. */
const DRAFT = /^\.(?:(?:spec|task|implementation_plan|findings|walkthrough)\.md|.+\.json)\.\d+\.tmp$/;

export function pruneStore({ places, store, artifacts }: Project): void {
  for (const folder of [sessionsFolder(places), hintsFolder(places), join(store, "dialogs"), join(store, "stray")]) {
    prune(folder, (name) => (name.endsWith(".jsonl") ? SESSION_MS : PASSING_MS));
  }
  removeAbandonedCopies(tempFolder());
  for (const folder of [inboxFolder(places), asksFolder(places)]) prune(folder, () => SESSION_MS);
  for (const folder of [artifacts, places.store, join(store, "changes")]) {
    prune(folder, (name) =>
      DRAFT.test(name) && (folder !== artifacts || name.includes(".md.")) ? PASSING_MS : undefined,
    );
  }
}

function prune(folder: string, lifeOf: (name: string) => number | undefined): void {
  for (const { name } of entriesOf(folder).filter((entry) => entry.isFile())) {
    const life = lifeOf(name);
    const written = life && statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs;
    if (written && Date.now() - written > life) rmSync(join(folder, name), { force: true });
  }
}
