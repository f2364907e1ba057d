import { nextChangeId, nextTaskNumber } from "../../protocol/artifacts/next-ids";
import { setAfter, writePlan } from "../../protocol/artifacts/plan-edits";
import { addTaskGroup } from "../../protocol/artifacts/task-edits";
import { dayOf } from "../../protocol/dates";
import { allot } from "../../protocol/plan/allot";
import type { Plan } from "../../protocol/plan/change";
import type { Draft } from "../../protocol/plan/draft";
import { samePlan } from "../../protocol/plan/meaning";
import { refusal } from "../../protocol/refusal";
import { BLOCKING_FAULT } from "../../protocol/refusals/plans";
import { blockingFault, isAtWork } from "../../protocol/rules/gate";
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
import { requirePredecessor } from "./order";
import { replacePlan } from "./revise";
import { pickChange, transact, type Transaction } from "../transaction";
import { requireAllowedChecks, withStandingChecks } from "./standing-checks";

export interface Submitted {
  id: string;
  plan: Plan;
  revised: boolean;
  /** The session's earlier change, if that was finished and is now filed. */
  closed?: string;
  /** What the agent should know of the person's edits and boxes. */
  notice?: string;
}

/** `after` is the ID of the change that it waits for. */
export function createChange(
  project: Project,
  draft: Draft,
  hotfix: boolean,
  session?: string,
  after?: string,
): Promise<Submitted> {
  return transact(project, session, (transaction) =>
    createIn(transaction, withStandingChecks(transaction.project, draft), hotfix, session, after),
  );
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
export function createIn(
  transaction: Transaction,
  draft: Draft,
  hotfix: boolean,
  session?: string,
  after?: string,
): Submitted {
  const { project, projectState } = transaction;
  const fault = blockingFault(projectState.faults, undefined);
  if (fault) throw refusal(BLOCKING_FAULT, { fault });
  requireAllowedChecks(project, draft);
  const predecessor = after === undefined ? undefined : requirePredecessor(transaction, after);
  scaffold(project);
  const finished = projectState.bound && canClose(projectState.bound) ? projectState.bound : undefined;
  if (finished) closeIn(transaction, finished, {});

  const texts = planTexts(project);
  const id = nextChangeId(hotfix ? "HOTFIX" : "CHG", dayOf(new Date()), texts);
  const plan = allot(draft, nextTaskNumber(...texts));
  // An ID comes round again when its change was deleted by hand. Its approval must not.
  forgetChange(project, id);
  transaction.edit("implementation_plan.md", (text) => setAfter(writePlan(text, id, plan), id, plan, predecessor));
  transaction.edit("task.md", (text) => addTaskGroup(text, id, plan));
  saveSubmission(project, id, { plan, agentReasons: reasonsOf(plan.tasks) });
  transaction.record(id, { created: Date.now() });
  addCheckout(transaction, id);
  const isForLater = predecessor !== undefined && !finished && isAtWork(projectState);
  sessionOf(project.places, session).submitPlan(project.name, id, { joins: !isForLater });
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
  requireAllowedChecks(project, draft);
  const { plan, notice } = replacePlan(transaction, state, draft, accepted);
  markResubmitted(transaction, state);
  addCheckout(transaction, id);
  const written = loadBoard(project).changes.find((each) => each.id === id) ?? plan;
  const needsApproval = !record.receipt || !samePlan(record.receipt.plan, written);
  const isForLater = state.wait !== undefined && isAtWork(transaction.projectState);
  if (!isForLater) sessionOf(project.places, session).revisePlan(project.name, id, { needsApproval });
  return { id, plan, revised: true, notice };
}
