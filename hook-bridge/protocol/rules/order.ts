// The order in which changes are done: each after the one that it names, and otherwise the oldest first.
import type { Change } from "../plan/change";
import { stated, type Stated } from "../refusal";
import { AFTER_ABANDONED, AFTER_IN_CIRCLE, AFTER_UNCLOSED, AFTER_UNKNOWN } from "../refusals/faults";
import { awaitsApproval, type StagedChange, type Wait } from "./phase";

/** What this computer's store says of a change that is not live. Undefined if only the notes can tell. */
export type Ending = "closed" | "abandoned" | "unclosed" | undefined;

interface Past {
  endingOf: (id: string) => Ending;
  /** It was under way before its predecessor was reopened. */
  hasHadTurn: (change: Change) => boolean;
}

/** Gives each change its `wait`. An approved one that waits is on hold, whatever its boxes say. */
export function withWaits(changes: StagedChange[], past: Past): StagedChange[] {
  const live = changes.map(({ change }) => change);
  return changes.map((state) => {
    const wait = waitOf(state.change, live, past);
    return wait ? { ...state, wait, stage: awaitsApproval(state) ? state.stage : "on-hold" } : state;
  });
}

function waitOf(change: Change, live: Change[], past: Past): Wait | undefined {
  if (!change.after) return undefined;
  const { id: on, index } = change.after;
  if (comesAfter(change, change.id, live)) return { on, why: "circle" };
  if (live.some(({ id }) => id === on)) return past.hasHadTurn(change) ? undefined : { on, why: "live" };
  // Of a change that another computer closed, there is only the box.
  const ending = past.endingOf(on) ?? (index === "x" ? "closed" : index === "-" ? "abandoned" : "unknown");
  return ending === "closed" ? undefined : { on, why: ending };
}

const ENDLESS = {
  circle: AFTER_IN_CIRCLE,
  abandoned: AFTER_ABANDONED,
  unclosed: AFTER_UNCLOSED,
  unknown: AFTER_UNKNOWN,
};

/** Says why, of a wait that only a person can end. */
export function endlessWait({ change: { id }, wait }: StagedChange): Stated | undefined {
  return wait && wait.why !== "live" ? stated(ENDLESS[wait.why], { id, on: wait.on }) : undefined;
}

/** The live changes that `change` waits for, the nearest first. */
export function predecessorsOf(change: Change, live: Change[]): Change[] {
  const before = ({ after }: Change): Change | undefined => live.find(({ id }) => id === after?.id);
  const found: Change[] = [];
  for (let next = before(change); next && !found.includes(next); next = before(next)) found.push(next);
  return found;
}

/** Whether it waits for `id`, at once or through others. */
export function comesAfter(change: Change, id: string, live: Change[]): boolean {
  return predecessorsOf(change, live).some((each) => each.id === id);
}

/** Those in a circle, and those behind one, come last. */
export function inOrder<State extends StagedChange>(changes: State[]): State[] {
  const left = changes.toSorted(byAge);
  const isFree = ({ change }: State): boolean => !left.some((other) => other.change.id === change.after?.id);
  return changes.flatMap(() => left.splice(Math.max(left.findIndex(isFree), 0), 1));
}

/** A project's approved changes in the order in which they are to be done. One with a `wait` cannot start yet. */
export function queueOf<State extends StagedChange>(changes: State[]): State[] {
  return inOrder(changes).filter((state) => !awaitsApproval(state));
}

/** An ID has its day, and hotfixes are numbered apart from other changes. */
function byAge(one: StagedChange, other: StagedChange): number {
  const ageOf = ({ change, record }: StagedChange): number[] => {
    const [, day, number] = change.id.split("-");
    return [Number(day), record.created ?? 0, Number(number)];
  };
  const theirs = ageOf(other);
  return ageOf(one).reduce((order, part, index) => order || part - (theirs[index] ?? 0), 0);
}
