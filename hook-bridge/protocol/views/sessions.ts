// A session as it is now, and which one an answer goes to.
import type { StagedChange } from "../rules/phase";
import type { Ask } from "../schemas/ask";

/** A session is gone once it has ended, or its process has. */
export type SessionState = "working" | "asking" | "idle" | "gone";

export interface SessionView {
  id: string;
  /** Its name. */
  agent: string;
  agentId: string;
  state: SessionState;
  /** When it was last heard from. */
  at: number;
  /** The change that it is on, which may be closed, and those that it was on before or has submitted. */
  change: string | undefined;
  earlier: string[];
  checkout: string | undefined;
  startedIn: string | undefined;
  /** These two are undefined once it is gone. */
  branch: string | undefined;
  pid: number | undefined;
  attended: boolean;
  background: boolean;
  /** An answer would start a turn in it now. */
  wakeable: boolean;
  /** The API failure that its last turn ended with. */
  error: string | undefined;
  /** One that is gone can still have the question that its last turn ended with. */
  asks: Ask[];
}

export function isBusy({ state }: SessionView): boolean {
  return state === "working" || state === "asking";
}

/** It works, or waits at a prompt after which it will. */
export function isInTurn({ state, asks }: SessionView): boolean {
  return state === "working" || asks.some(({ kind }) => kind !== "question");
}

export function isPresent({ state }: SessionView): boolean {
  return state !== "gone";
}

/**
 * The session that an answer to a change goes to: the one that is on it, else one that had it earlier, else an idle
 * one that has nothing else to do and stands where the change does.
 */
export function sessionFor(
  { sessions, changes }: { sessions: SessionView[]; changes: StagedChange[] },
  id: string,
): SessionView | undefined {
  const stateOf = (wanted: string | undefined): StagedChange | undefined =>
    changes.find(({ change }) => change.id === wanted);
  const checkouts = stateOf(id)?.checkouts ?? [];
  const fits = ({ checkout = "" }: SessionView): boolean => checkouts.length === 0 || checkouts.includes(checkout);
  const idle = sessions.filter(({ state, wakeable }) => state === "idle" && wakeable);
  const hadIt = ({ earlier }: SessionView): boolean => earlier.includes(id);
  return (
    sessions.find((session) => isPresent(session) && session.change === id) ??
    idle.find(hadIt) ??
    sessions.find((session) => isBusy(session) && hadIt(session)) ??
    idle.find((session) => !stateOf(session.change) && fits(session))
  );
}
