// The plans that a session puts before the person, which can then be approved together.
import { planForPerson } from "../../protocol/messages/plan-for-person";
import { planKey } from "../../protocol/messages/whole-plan";
import type { Plan } from "../../protocol/plan/change";
import { inOrder } from "../../protocol/rules/order";
import type { StagedChange } from "../../protocol/rules/phase";
import { answersOf, earlierPlan, isUpForApproval } from "../../protocol/rules/review";
import { hasSubmitted } from "../../protocol/schemas/session";
import { overlapsOf } from "../../protocol/views/overlap";
import { clip, listOf } from "../../protocol/words";
import { faultsOfRules } from "../../store/changes/rule-facts";
import { summaryOf } from "../../store/changes/summary";
import type { Project } from "../../store/projects/project";
import type { Call } from "../call";

/** A client shows only so much of a hook's text. */
const MOST_CHARACTERS = 8000;

/** The hint that says that the person has been shown this text of a plan. */
export function shownKey(id: string, plan: Plan): string {
  return `shown ${planKey(id, plan)}`;
}

export function isShown({ session }: Call, { change }: StagedChange): boolean {
  return session.said?.includes(shownKey(change.id, change)) ?? false;
}

/** Those that wait for approval and that this session has submitted, is on or has shown, in their order. */
export function plansOfSession(call: Call, project: Project): StagedChange[] {
  const { changes, bound } = call.gateState(project);
  const isOwn = (state: StagedChange): boolean =>
    state === bound ||
    hasSubmitted(call.session, project.name, state.change.id) ||
    (call.session.said ?? []).some((key) => key.startsWith(`shown ${state.change.id} `));
  return inOrder(changes).filter((state) => isUpForApproval(state) && isOwn(state));
}

/** The plan, or only what is new in it if the person has read an earlier text. */
export function planToRead(call: Call, state: StagedChange, more: string): string {
  const { agent, session } = call;
  const { change, record, wait } = state;
  const earlier = earlierPlan(state);
  // An agent may revise its plan before the person has read any of it.
  const wasRead =
    earlier && (record.receipt ?? answersOf(state)[0] ?? session.said?.includes(shownKey(change.id, earlier)));
  const text = planForPerson(
    change,
    wasRead ? earlier : undefined,
    `${agent.can.type ? "/" : ""}pace ${more} has all of it.`,
  );
  const project = call.sessionProject();
  const faults = project ? faultsOfRules(project, [state]).filter((fault) => fault.change === change.id) : [];
  const notes = [...faults.map(({ message }) => message), ...(project ? overlapLines(call, project, state) : [])];
  return [text, ...(wait ? [`It comes after ${wait.on}.`] : []), ...notes].join("\n");
}

function overlapLines(call: Call, project: Project, { change: { id, scope } }: StagedChange): string[] {
  const others = call.gateState(project).changes.flatMap(({ change }) => {
    return change.id === id ? [] : { change, work: summaryOf(project, call.settings, change) };
  });
  return overlapsOf(scope, others).map(({ other: { change }, files }) => {
    return `${change.id} "${clip(change.title, 80)}" is still live, and has changed ${listOf(files, 5)} in this scope.`;
  });
}

/** Shows each that is new to the person, as far as there is room, and names the others. */
export function showPlans(call: Call, plans: StagedChange[]): string[] {
  let room = MOST_CHARACTERS;
  const lines = plans.map((state) => {
    const { id } = state.change;
    if (isShown(call, state)) return `PACE: ${planLine(state)} still waits for your approval.`;
    const text = planToRead(call, state, `show ${id}`);
    if (text.length > room && room < MOST_CHARACTERS)
      return `PACE: ${planLine(state)} waits too, and is not shown yet.`;
    room -= text.length;
    call.transitions.hint(shownKey(id, state.change));
    return `${text}\n`;
  });
  const answers = "Answer with /pace approve all, /pace approve ID, /pace changes ID TEXT or /pace reject ID TEXT.";
  return call.agent.can.type ? [...lines, answers] : lines;
}

export function planLine({ change, wait }: StagedChange): string {
  return `${change.id} "${clip(change.title, 80)}"${wait ? ` (after ${wait.on})` : ""}`;
}
