// The phase table: who may write code, and when.
import type { Platform } from "../paths";
import type { Fault } from "../plan/change";
import { isDrift, isListed } from "../plan/scope";
import type { Leave } from "../schemas/session";
import type { Settings } from "../schemas/settings";
import { queueOf } from "./order";
import { isUnplanned, type ChangeState, type StagedChange } from "./phase";

/** A project as one session finds it, as far as the gate needs to know. */
export type GateState = ProjectState<StagedChange>;

/** A project as one session finds it. */
export interface ProjectState<Live extends StagedChange = ChangeState> {
  changes: Live[];
  faults: Fault[];
  /** The session's change, while that is live. */
  bound: Live | undefined;
  /** The working tree that is asked about. */
  checkout: string | undefined;
  /** Whether the change with this ID has written a file. */
  hasWritten: (id: string, file: string) => boolean;
  pausedUntil: number | undefined;
  /** What the person has allowed this session with no plan. */
  leave: Leave["kind"] | undefined;
  scope: Settings["scope"];
  platform: Platform;
}

export type CodeAccess =
  /** `under` is the change that the write counts for; a pause needs none. `lifted` is set if only that lets it through. */
  | { open: true; under: StagedChange | undefined; lifted?: boolean }
  | { open: false; why: "fault"; fault: Fault }
  /** `elsewhere` lists the file, but belongs to another checkout. */
  | { open: false; why: "unbound"; elsewhere?: StagedChange }
  | { open: false; why: "phase" | "order" | "drift" | "large-hotfix"; state: StagedChange };

/** `file` is relative to its checkout. A teammate has a session of its own, and works under the lead's change. */
export function judgeCode(gateState: GateState, file: string, teammate = false): CodeAccess {
  const access = byPhase(gateState, file, teammate);
  const { bound, leave } = gateState;
  // Under a leave the session joins no change, whatever that lists.
  if (leave && !(access.open && access.under === bound)) return { open: true, under: undefined, lifted: true };
  if (access.open || !isLifted(gateState)) return access;
  return { open: true, under: bound && allowsCode(bound) ? bound : undefined, lifted: true };
}

/** The person has opened the gate without a plan. */
export function isLifted({ pausedUntil, leave }: GateState): boolean {
  return pausedUntil !== undefined || leave !== undefined;
}

function byPhase(gateState: GateState, file: string, teammate: boolean): CodeAccess {
  const { changes, faults, bound, checkout, scope, platform } = gateState;
  const executing = changes.filter(({ stage }) => stage === "executing");
  const listing = bound ? [] : executing.filter(({ change }) => isListed(change.scope, file, platform));
  const state =
    bound ??
    listing.find((each) => teammate || belongsTo(each, checkout)) ??
    (teammate && executing.length === 1 ? executing[0] : undefined);

  const fault = blockingFault(faults, state);
  if (fault) return { open: false, why: "fault", fault };
  if (state && !allowsCode(state)) return { open: false, why: "phase", state };
  const isOwn = state ? !isDrift(state.change.scope, file, platform) : listing.length > 0;
  const later = isOwn ? undefined : waitingFor(gateState, file, state);
  if (later) return { open: false, why: "order", state: later };
  if (!state) return { open: false, why: "unbound", elsewhere: listing[0] };

  const { change, stage } = state;
  if (scope === "strict" && isDrift(change.scope, file, platform)) return { open: false, why: "drift", state };
  const known = (): boolean => isListed(change.scope, file, platform) || gateState.hasWritten(change.id, file);
  return stage === "executing" || known() ? { open: true, under: state } : { open: false, why: "phase", state };
}

/** The approved change that lists a file, and whose turn has not come. What `own` has written already stays its. */
function waitingFor(gateState: GateState, file: string, own: StagedChange | undefined): StagedChange | undefined {
  const { changes, checkout, platform, hasWritten } = gateState;
  const listing = changes.filter((state) => belongsTo(state, checkout) && isListed(state.change.scope, file, platform));
  const waiting = queueOf(listing).find(({ wait }) => wait);
  return !waiting || listing.some(allowsCode) || (own && hasWritten(own.change.id, file)) ? undefined : waiting;
}

/** The change that a session with none of its own is to take up. Its own checkout's come first. */
export function nextInQueue<State extends StagedChange>(changes: State[], checkout?: string): State | undefined {
  const ready = queueOf(changes).filter(({ stage }) => stage === "executing");
  return ready.find((state) => belongsTo(state, checkout)) ?? ready.find(({ takenIn }) => takenIn === undefined);
}

/** Whether the session can write any code at all. With no change of its own, it can write what a change lists. */
export function isGateOpen(gateState: GateState, inSession: boolean): boolean {
  if (isLifted(gateState)) return true;
  const { changes, faults, bound, checkout } = gateState;
  const joinable = changes.filter(
    (state) =>
      state.stage === "executing" && (!inSession || (state.change.scope.length > 0 && belongsTo(state, checkout))),
  );
  return (bound ? [bound] : joinable).some((state) => allowsCode(state) && !blockingFault(faults, state));
}

export function belongsTo({ checkouts }: StagedChange, checkout: string | undefined): boolean {
  return checkout === undefined || checkouts.length === 0 || checkouts.includes(checkout);
}

export function blockingFault(faults: Fault[], state: StagedChange | undefined): Fault | undefined {
  return faults.find(({ blocking, change }) => blocking && (change === undefined || change === state?.change.id));
}

export function allowsCode({ stage, record }: StagedChange): boolean {
  return stage === "executing" || (stage === "tasks-done" && !isUnplanned(record));
}

/** The session has a change that it may write code for, from which no plan for later takes it away. */
export function isAtWork({ bound }: GateState): boolean {
  return bound !== undefined && allowsCode(bound);
}
