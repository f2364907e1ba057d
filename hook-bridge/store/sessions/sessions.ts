import { join } from "node:path";
import { sessionPatchSchema, type Session } from "../../protocol/schemas/session";
import { namesIn, stampOf } from "../files/disk";
import { readJournal } from "../files/journal";
import type { Places } from "../projects/places";
import { isAlive } from "./processes";

export interface KnownSession {
  id: string;
  session: Session;
}

/** For a process that lasts, which reads all sessions whenever one has changed. */
const lastRead = new Map<string, { stamp: string | undefined; session: Session }>();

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

/** The latest first. */
export function allSessions(places: Places): KnownSession[] {
  return sessionIds(places)
    .map((id) => {
      const path = sessionPath(places, id);
      const [stamp, last] = [stampOf(path), lastRead.get(path)];
      const session = stamp !== undefined && last?.stamp === stamp ? last.session : readSession(places, id);
      lastRead.set(path, { stamp, session });
      return { id, session };
    })
    .sort((one, other) => (other.session.at ?? 0) - (one.session.at ?? 0));
}

/** A session that is killed fires no hook, so its process is asked. One that no hook has heard from yet has just begun. */
export function isGone({ state, agent, client, at = 0 }: Session): boolean {
  return state === "ended" || (client ? !isAlive(client, at) : agent !== undefined);
}

export function patched(session: Session, patch: Session): Session {
  const said = [...new Set([...(session.said ?? []), ...(patch.said ?? [])])];
  const earlier = patch.earlier ?? earlierChanges(session, patch);
  return { ...session, ...patch, changes: { ...session.changes, ...patch.changes }, said, earlier };
}

function earlierChanges({ project = "", changes, earlier = [] }: Session, patch: Session): string[] {
  if ((patch.project ?? project) !== project) return [];
  const [left, joined] = [changes?.[project], patch.changes?.[project]];
  if (left === undefined || joined === undefined) return earlier;
  return [...earlier, left].filter((id) => id !== joined);
}
