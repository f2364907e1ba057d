import { statSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../../protocol/dates";
import { sessionPatchSchema, type Session } from "../../protocol/schemas/session";
import { namesIn } from "../files/disk";
import { readJournal } from "../files/journal";
import type { Places } from "../projects/places";

const RECENT_MS = 3 * DAY_MS;

export function sessionsFolder({ store }: Places): string {
  return join(store, "sessions");
}

/** IDs come from outside, and become file names. */
export function fileNameOf(id: string): string {
  return id.replace(/[^\w-]/g, "_").slice(0, 100);
}

export function sessionPath(places: Places, id: string): string {
  return join(sessionsFolder(places), `${fileNameOf(id)}.jsonl`);
}

export function readSession(places: Places, id: string | undefined): Session {
  return id ? readJournal(sessionPath(places, id), sessionPatchSchema).reduce(patched, {}) : {};
}

export function sessionIds(places: Places): string[] {
  return namesIn(sessionsFolder(places))
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => name.slice(0, -".jsonl".length));
}

/** Sessions that were heard from lately, the latest first. */
export function recentSessions(places: Places): { id: string; session: Session }[] {
  return sessionIds(places)
    .filter(
      (id) => Date.now() - (statSync(sessionPath(places, id), { throwIfNoEntry: false })?.mtimeMs ?? 0) < RECENT_MS,
    )
    .map((id) => ({ id, session: readSession(places, id) }))
    .sort((one, other) => (other.session.at ?? 0) - (one.session.at ?? 0));
}

export function patched(session: Session, patch: Session): Session {
  const said = [...new Set([...(session.said ?? []), ...(patch.said ?? [])])];
  return { ...session, ...patch, changes: { ...session.changes, ...patch.changes }, said };
}
