// Where each of a project's approved changes stands in its queue, and which one starts next.
import { queueOf } from "../rules/order";
import { answersOf } from "../rules/review";
import type { Launching, Queue } from "../schemas/starting";
import { needsIn } from "./needs";
import type { ChangeView, ProjectView } from "./project";
import { hasWorkForAgent, wayTo } from "./starting";

export interface QueueEntry {
  state: ChangeView;
  /** One is `passed-over` if it needs the person, or the queue has handed it out and they have not answered since. */
  standing: "running" | "ready" | "waiting" | "passed-over";
}

export function queueEntries(view: ProjectView, queue: Queue | undefined, launching: Launching[]): QueueEntry[] {
  const needed = needsIn(view).flatMap(({ reason, change }) => (reason === "gave-up" ? [] : [change]));
  const standingOf = (state: ChangeView): QueueEntry["standing"] => {
    const { id } = state.change;
    const { kind, session } = wayTo(view, { change: id });
    const isLaunching = launching.some(({ root, change }) => root === view.root && change === id);
    if (state.wait) return "waiting";
    if (isLaunching || session?.state === "working") return "running";
    const needsPerson = needed.includes(id) || kind === "held" || Boolean(session?.asks.length);
    const isHandedOut = queue?.handedOut[id] === answersOf(state).length;
    return needsPerson || isHandedOut || !hasWorkForAgent(state) ? "passed-over" : "ready";
  };
  return queueOf(view.changes).map((state) => ({ state, standing: standingOf(state) }));
}

/** One at a time in a checkout: the checks of one would otherwise run on the other's half-written code. */
export function nextInQueue(view: ProjectView, entries: QueueEntry[]): ChangeView | undefined {
  const checkoutOf = ({ state }: QueueEntry): string | undefined => state.checkouts[0] ?? view.root;
  const taken = [
    ...entries.filter(({ standing }) => standing === "running").map(checkoutOf),
    // One that has just closed a change may be about to take up the next.
    ...view.sessions.filter(({ state, change }) => state === "working" && change).map(({ checkout }) => checkout),
  ];
  return entries.find((entry) => entry.standing === "ready" && !taken.includes(checkoutOf(entry)))?.state;
}
