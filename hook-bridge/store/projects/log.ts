import { join } from "node:path";
import { redact } from "../../protocol/redact";
import { eventSchema, type PaceEvent } from "../../protocol/schemas/events";
import { clip } from "../../protocol/words";
import { ifWritable } from "../files/disk";
import { appendRotating, readRotating } from "../files/journal";
import { HOOK_LOG } from "./install-id";
import type { Places } from "./places";
import type { Project } from "./project";

const LOG_BYTES = 1024 * 1024;
const PROJECT_LOG_BYTES = 32 * 1024;

/** A decision stands even if the disk will not take a note of it. Obsidian shows a project's own copy. */
export function log(places: Pick<Places, "data">, project: Project | undefined, event: Omit<PaceEvent, "at">): void {
  const entry = { at: Date.now(), project: project?.name, ...event, message: clip(redact(event.message), 600) };
  ifWritable(() => {
    appendRotating(logPath(places), entry, LOG_BYTES);
    if (project?.entry) appendRotating(join(project.store, "events.jsonl"), entry, PROJECT_LOG_BYTES);
  });
}

/** Oldest first. */
export function readLog(places: Places): PaceEvent[] {
  return readRotating(logPath(places), eventSchema);
}

export function readProjectLog({ store }: Project): PaceEvent[] {
  return readRotating(join(store, "events.jsonl"), eventSchema);
}

function logPath({ data }: Pick<Places, "data">): string {
  return join(data, HOOK_LOG);
}
