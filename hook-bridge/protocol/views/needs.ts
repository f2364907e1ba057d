// What waits for the person. Every screen, count and notice goes by this.
import { awaitsApproval, awaitsPerson, awaitsSignOff, canClose } from "../rules/phase";
import { answersOf, earlierPlan, resubmittedUnchanged, standingAnswers, standingComments } from "../rules/review";
import { isGated, markerOnly, type ChangeView, type ProjectView } from "./project";
import { isBusy, isInTurn, isPresent, type SessionView } from "./sessions";

/** The most pressing first. */
export const REASONS = [
  "permission",
  "question",
  "reopen",
  "dialog",
  "stale",
  "revised",
  "unchanged",
  "approve",
  "sign-off",
  "blocked",
  "failed",
  "gave-up",
  "unrevised",
  "interrupted",
  "flagged",
  "unclosed",
  "confirm",
] as const;
export type Reason = (typeof REASONS)[number];

/** It is about a `change`, or a `session`. With neither, it is the changes to confirm together. */
export interface Need {
  /** The same for as long as the same thing waits. */
  key: string;
  reason: Reason;
  project: string;
  /** A line of Markdown. */
  title: string;
  change?: string;
  session?: string;
  /** The ID of what the session asks. */
  ask?: string;
}

/** It is about the session itself, which has no review to open. */
export function isAboutSession(reason: Reason): boolean {
  return reason === "permission" || reason === "question" || reason === "interrupted";
}

export function needsIn(view: ProjectView): Need[] {
  if (!isGated(view)) return [];
  const project = view.name;
  const need = (reason: Reason, title: string, about: Pick<Need, "change" | "session" | "ask">): Need => {
    const key = [project, about.change ?? about.session ?? "", about.ask ?? reason].join("/");
    return { key, reason, project, title, ...about };
  };
  const marked = markerOnly(view);
  const together = marked.length > 1 ? marked : [];
  const needs = view.dialogs.map(({ session, plan }) => need("dialog", plan.title, { session }));
  for (const session of view.sessions) {
    const [live, about] = [changeOf(session, view), { session: session.id }];
    const title = live?.change.title ?? session.agent;
    const isHeeded = isPresent(session) || isMissed(session, view);
    for (const { id, kind } of isHeeded ? session.asks : []) {
      needs.push(need(kind === "permission" ? kind : "question", title, { ...about, ask: id }));
    }
    if (isHeeded && session.error !== undefined && !live) needs.push(need("interrupted", title, about));
  }
  for (const state of view.changes.filter((each) => !together.includes(each))) {
    const reason = reasonFor(state, view);
    if (reason) needs.push(need(reason, state.change.title, { change: state.change.id }));
  }
  needs.push(...view.reopenings.map(({ change, closed }) => need("reopen", closed.plan.title, { change })));
  const flagged = view.flagged.filter(({ id }) => !view.reopenings.some(({ change }) => change === id));
  needs.push(...flagged.map(({ id, plan }) => need("flagged", plan.title, { change: id })));
  if (together.length > 0) needs.push(need("confirm", together.map(({ change }) => change.title).join(", "), {}));
  return needs;
}

function reasonFor(state: ChangeView, { sessions }: ProjectView): Reason | undefined {
  if (awaitsApproval(state)) {
    if (standingAnswers(state).length > 0) return isLeftUnrevised(state, sessions) ? "unrevised" : undefined;
    if (resubmittedUnchanged(state)) return "unchanged";
    return state.phase === "stale" ? "stale" : earlierPlan(state) ? "revised" : "approve";
  }
  if (awaitsSignOff(state)) return "sign-off";
  if (state.change.tasks.some(({ status }) => status === "!")) return "blocked";
  // An agent that is at work mends a failed check, and closes a verified change, by itself.
  if (sessionsOn(state, sessions).some(isInTurn)) return undefined;
  if (state.phase === "verifying" && state.evidence === "failed") return "failed";
  if (isLeftUnfinished(state, sessions)) return "gave-up";
  return canClose(state) && !sessionsOn(state, sessions).some(isBusy) ? "unclosed" : undefined;
}

export function changeOf({ change }: SessionView, { changes }: ProjectView): ChangeView | undefined {
  return changes.find((state) => state.change.id === change);
}

/** An agent has had it since the person's last word, none is at it now, and tasks or checks are left. */
export function isLeftUnfinished(state: ChangeView, sessions: SessionView[]): boolean {
  const { phase, change, work } = state;
  const hasWorkLeft = phase === "executing" || (phase === "verifying" && !canClose(state) && !awaitsPerson(state));
  const last = answersOf(state).at(-1)?.kind;
  // An undo opens tasks again, which is no request to do them.
  if (!hasWorkLeft || last === "undone" || isAttendedTo(state, sessions)) return false;
  const isBegun = work.files.length > 0 || change.tasks.some(({ status }) => status === "/" || status === "x");
  return wasTakenUp(state, sessions) || (isBegun && (last ?? "approved") === "approved");
}

function isLeftUnrevised(state: ChangeView, sessions: SessionView[]): boolean {
  return standingComments(state).length > 0 && wasTakenUp(state, sessions) && !isAttendedTo(state, sessions);
}

function sessionsOn({ change }: ChangeView, sessions: SessionView[]): SessionView[] {
  return sessions.filter((session) => session.change === change.id);
}

/** A session works on it, or its question stands in for it. */
function isAttendedTo(state: ChangeView, sessions: SessionView[]): boolean {
  const on = sessionsOn(state, sessions);
  return on.some(isBusy) || (on[0]?.asks.length ?? 0) > 0;
}

function wasTakenUp(state: ChangeView, sessions: SessionView[]): boolean {
  const since = answersOf(state).at(-1)?.at ?? 0;
  return sessionsOn(state, sessions).some(({ at }) => at > since);
}

/** What a session that is gone left behind matters if nobody saw it, or its change is still open and nobody else's. */
function isMissed(session: SessionView, view: ProjectView): boolean {
  const live = changeOf(session, view);
  const on = live ? sessionsOn(live, view.sessions) : [];
  return live ? on[0] === session && !on.some(isBusy) : !session.attended && session.background;
}
