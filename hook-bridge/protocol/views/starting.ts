// How work reaches an agent: which session is woken or resumed, or that one is started.
import { stated, type Stated } from "../refusal";
import { NOT_SIGNED_IN, OUT_OF_CREDIT, RATE_LIMITED, TURN_FAILED } from "../refusals/starting";
import { awaitsApproval, canClose } from "../rules/phase";
import { standingAnswers } from "../rules/review";
import type { Starting } from "../schemas/starting";
import { isGated, type ChangeView, type ProjectView } from "./project";
import { isInTurn, sessionFor, type SessionView } from "./sessions";

export interface StartableAgent {
  id: string;
  name: string;
  agreed: boolean;
  unasked: Stated;
}

export interface StartingView extends Omit<Starting, "agreed"> {
  /** Those that the bridge is installed for, the one that was chosen last first. */
  agents: StartableAgent[];
}

/** A change, or a session that has none. */
export interface Target {
  change?: string;
  session?: string;
}

/** `busy` needs nothing. `held` is open in a terminal, where nothing listens for Obsidian. */
export type Way =
  { kind: "start"; session?: undefined } | { kind: "busy" | "wake" | "resume" | "held"; session: SessionView };

export function wayTo(view: Pick<ProjectView, "sessions" | "changes">, target: Target): Way {
  const { sessions } = view;
  const { change = "" } = target;
  const gone = sessions.filter(({ state }) => state === "gone");
  const session =
    sessions.find(({ id }) => id === target.session) ??
    (change === "" ? undefined : sessionFor(view, change)) ??
    gone.find((each) => each.change === change) ??
    // A new turn would end the question that it has left about other work.
    gone.find(({ earlier, asks }) => earlier.includes(change) && asks.length === 0);
  if (!session) return { kind: "start" };
  const { state, wakeable, background } = session;
  if (isInTurn(session)) return { kind: "busy", session };
  if (wakeable) return { kind: "wake", session };
  return { kind: state === "gone" || background ? "resume" : "held", session };
}

/** Nothing is started where the gate would not hold. */
export function isStartable(view: ProjectView): boolean {
  return isGated(view) && view.pausedUntil === undefined;
}

/** The next move is an agent's: to revise the plan, or to carry it out. */
export function hasWorkForAgent(state: ChangeView): boolean {
  if (awaitsApproval(state)) return standingAnswers(state).some(({ kind }) => kind === "changes-requested");
  return state.phase !== "on-hold" && !state.signOffDue;
}

/** Undefined unless a change waits for an agent, and none is at it or has a question about it. */
export function idleWay(view: ProjectView, state: ChangeView): Way | undefined {
  if (!isStartable(view) || !hasWorkForAgent(state) || canClose(state)) return undefined;
  const way = wayTo(view, { change: state.change.id });
  return way.kind === "busy" || way.session?.asks[0] ? undefined : way;
}

/** Why a turn failed, and the cure. */
export function failureOf({ agent, error }: Pick<SessionView, "agent" | "error">): Stated | undefined {
  if (error === undefined) return undefined;
  if (error === "authentication_failed") return stated(NOT_SIGNED_IN, { agent });
  if (error === "billing_error") return stated(OUT_OF_CREDIT, { agent });
  return error === "rate_limit" ? stated(RATE_LIMITED, { agent }) : stated(TURN_FAILED, { agent, why: error });
}
