// A person's approval. Only Obsidian, /pace and the plan dialog lead here; the CLI does not.
import { setIndex } from "../../protocol/artifacts/plan-edits";
import { setMarker } from "../../protocol/artifacts/task-edits";
import { planOf, type Change, type Plan } from "../../protocol/plan/change";
import { samePlan } from "../../protocol/plan/meaning";
import { refusal } from "../../protocol/refusal";
import { BEING_CLOSED, CHANGED_WHILE_READ, NOTHING_TO_APPROVE } from "../../protocol/refusals/changes";
import { isAtWork } from "../../protocol/rules/gate";
import { inOrder } from "../../protocol/rules/order";
import { awaitsApproval, type StagedChange } from "../../protocol/rules/phase";
import { isMarkerOnly } from "../../protocol/rules/review";
import type { Door } from "../../protocol/schemas/answer";
import { log } from "../../store/projects/log";
import type { Project } from "../../store/projects/project";
import { allSessions } from "../../store/sessions/sessions";
import { sessionOf } from "../../store/sessions/transitions";
import { postAnswer, type Said } from "./post";
import { withTaskIds } from "../plans/number-tasks";
import { pickChange, rereadChange, transact, type Transaction } from "../transaction";

/** `shown` is the plan on the person's screen. If the files say something else by now, the answer is refused. */
export interface PlanAnswer extends Said {
  id?: string;
  shown?: Plan;
}

/** Comments go to the agent as notes. The session in which it is given joins the change. */
export function approve(project: Project, request: PlanAnswer): Promise<Change> {
  return transact(project, request.session, (transaction) => {
    const state = pickChange(transaction.projectState, request.id, awaitsApproval);
    requireNotClosing(state);
    requireShown(state.change, request.shown);
    if (!state.wait) sessionOf(project.places, request.session).join(transaction.project.name, state.change.id);
    return approveIn(transaction, state.change, request);
  });
}

/** Approves all of the plans, or none if one is not as it was `shown`. Gives them in their order. */
export function approveTogether(project: Project, shown: Change[], said: Said): Promise<Change[]> {
  return transact(project, said.session, (transaction) => {
    const states = inOrder(asShown(transaction, shown));
    const first = isAtWork(transaction.projectState) ? undefined : states.find(({ wait }) => !wait);
    if (first) sessionOf(project.places, said.session).join(transaction.project.name, first.change.id);
    return states.map(({ change }) => approveIn(transaction, change, said));
  });
}

/** Approves, in one step, the changes that carry PACEflow's marker and have no receipt. */
export function confirmMarked(project: Project, door: Door, shown?: Change[]): Promise<Change[]> {
  return transact(project, undefined, (transaction) => {
    const marked = transaction.projectState.changes.filter(isMarkerOnly);
    const states = asShown(transaction, shown ?? marked.map(({ change }) => change));
    return states.map(({ change }) => approveIn(transaction, change, { door }));
  });
}

function asShown({ projectState }: Transaction, shown: Change[]): StagedChange[] {
  return shown.map((seen) => {
    const state = pickChange(projectState, seen.id);
    requireNotClosing(state);
    requireShown(state.change, seen);
    if (seen.tasks.length === 0) throw refusal(NOTHING_TO_APPROVE, { id: seen.id });
    return state;
  });
}

/** The receipt is written last, so a crash cannot leave the gate open on half an approval. */
function approveIn(transaction: Transaction, typed: Change, said: Said): Change {
  const change = withTaskIds(transaction, typed);
  const { project } = transaction;
  const { door } = said;
  const { id } = change;
  if (change.tasks.length === 0) throw refusal(NOTHING_TO_APPROVE, { id });
  transaction.edit("task.md", (text) => setMarker(text, id, "APPROVED", true));
  transaction.edit("implementation_plan.md", (text) => setIndex(text, id, change, "/"));
  const receipt = { change: id, root: project.root, door, at: Date.now(), plan: planOf(change) };
  endExploring(project, id);
  transaction.record(id, { receipt, seen: undefined, signOff: undefined });
  if (door === "import")
    log(project.places, project, { kind: "approval", change: id, message: `${id} approved (${door}).` });
  else postAnswer(transaction, id, { ...said, kind: "approved" });
  return change;
}

/** The sessions of a change go by its plan once that is approved. */
function endExploring({ places, name }: Project, change: string): void {
  for (const { id, session } of allSessions(places)) {
    if (session.changes?.[name] === change) sessionOf(places, id).endLeave("explore");
  }
}

/** Approves a change that this transaction has just written, as it reads back. */
export function approveWritten(transaction: Transaction, id: string, said: Said): void {
  approveIn(transaction, rereadChange(transaction, id).change, said);
}

export function requireNotClosing({ change, record }: StagedChange): void {
  if (record.closing) throw refusal(BEING_CLOSED, { id: change.id });
}

export function requireShown(change: Change, shown: Plan | undefined): void {
  if (shown && !samePlan(shown, change)) {
    throw refusal(CHANGED_WHILE_READ, { id: change.id });
  }
}
