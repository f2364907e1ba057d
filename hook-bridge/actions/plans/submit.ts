import { nextChangeId, nextTaskNumber } from "../../protocol/artifacts/next-ids";
import { writePlan } from "../../protocol/artifacts/plan-edits";
import { addTaskGroup } from "../../protocol/artifacts/task-edits";
import { dayOf } from "../../protocol/dates";
import { allot } from "../../protocol/plan/allot";
import type { Plan } from "../../protocol/plan/change";
import type { Draft } from "../../protocol/plan/draft";
import { samePlan } from "../../protocol/plan/meaning";
import { refusal } from "../../protocol/refusal";
import { BLOCKING_FAULT } from "../../protocol/refusals/plans";
import { blockingFault } from "../../protocol/rules/gate";
import { reasonsOf } from "../../protocol/rules/task-reasons";
import { canClose, type ChangeState } from "../../protocol/rules/phase";
import { saveSubmission } from "../../store/changes/submission";
import { loadBoard, planTexts } from "../../store/projects/artifacts";
import type { Project } from "../../store/projects/project";
import { sessionOf } from "../../store/sessions/transitions";
import { markResubmitted } from "../answers/respond";
import { addCheckout } from "../checkouts";
import { closeIn, forgetChange } from "../close";
import { scaffold } from "../projects/register";
import { replacePlan } from "./revise";
import { pickChange, transact, type Transaction } from "../transaction";

export interface Submitted {
  id: string;
  plan: Plan;
  revised: boolean;
  /** The session's earlier change, if that was finished and is now filed. */
  closed?: string;
  /** What the agent should know of the person's edits and boxes. */
  notice?: string;
}

export function createChange(project: Project, draft: Draft, hotfix: boolean, session?: string): Promise<Submitted> {
  return transact(project, session, (transaction) => createIn(transaction, draft, hotfix, session));
}

export function reviseChange(
  project: Project,
  id: string | undefined,
  read: (state: ChangeState) => Draft,
  session?: string,
): Promise<Submitted> {
  return transact(project, session, (transaction) => {
    const state = pickChange(transaction.projectState, id ?? transaction.boundTo);
    return reviseIn(transaction, state, read(state), session);
  });
}

/** The plan file goes first: a crash then leaves an index line that `pace doctor` names, never tasks without a plan. */
export function createIn(transaction: Transaction, draft: Draft, hotfix: boolean, session?: string): Submitted {
  const { project, projectState } = transaction;
  const fault = blockingFault(projectState.faults, undefined);
  if (fault) throw refusal(BLOCKING_FAULT, { fault });
  scaffold(project);
  const finished = projectState.bound && canClose(projectState.bound) ? projectState.bound : undefined;
  if (finished) closeIn(transaction, finished, {});

  const texts = planTexts(project);
  const id = nextChangeId(hotfix ? "HOTFIX" : "CHG", dayOf(new Date()), texts);
  const plan = allot(draft, nextTaskNumber(...texts));
  // An ID comes round again when its change was deleted by hand. Its approval must not.
  forgetChange(project, id);
  transaction.edit("implementation_plan.md", (text) => writePlan(text, id, plan));
  transaction.edit("task.md", (text) => addTaskGroup(text, id, plan));
  saveSubmission(project, id, { plan, agentReasons: reasonsOf(plan.tasks) });
  transaction.record(id, { created: Date.now() });
  addCheckout(transaction, id);
  sessionOf(project.places, session).submitPlan(project.name, id);
  return { id, plan, revised: false, closed: finished?.change.id };
}

/** `accepted` is for a draft that the person has accepted as it is. */
export function reviseIn(
  transaction: Transaction,
  state: ChangeState,
  draft: Draft,
  session?: string,
  accepted = false,
): Submitted {
  const { project } = transaction;
  const { change, record } = state;
  const { id } = change;
  const { plan, notice } = replacePlan(transaction, state, draft, accepted);
  markResubmitted(transaction, state);
  addCheckout(transaction, id);
  const written = loadBoard(project).changes.find((each) => each.id === id) ?? plan;
  const needsApproval = !record.receipt || !samePlan(record.receipt.plan, written);
  sessionOf(project.places, session).revisePlan(project.name, id, { needsApproval });
  return { id, plan, revised: true, notice };
}
