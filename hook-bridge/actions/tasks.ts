import { existsSync } from "node:fs";
import { setIndex } from "../protocol/artifacts/plan-edits";
import { waitStep } from "../protocol/messages/next-step";
import type { Task } from "../protocol/plan/change";
import { refusal } from "../protocol/refusal";
import { BLOCKING_FAULT, NOT_ITS_TURN } from "../protocol/refusals/plans";
import { FOREIGN_TASKS, NO_LIVE_TASK, TASK_ELSEWHERE } from "../protocol/refusals/work";
import { belongsTo, type ProjectState } from "../protocol/rules/gate";
import { unansweredComments } from "../protocol/rules/answers";
import { awaitsApproval, type ChangeState } from "../protocol/rules/phase";
import type { Project } from "../store/projects/project";
import { sessionOf } from "../store/sessions/transitions";
import { appendWorkLog, logPath } from "../store/work/work-log";
import { addCheckout } from "./checkouts";
import { setBoxes, type BoxUpdate } from "./set-boxes";
import { pickChange, transact } from "./transaction";
import { sessionWording } from "./wording";

/** Sets the boxes of tasks that share a change, and binds the session to that change. Another checkout's must be `named`. */
export function updateTasks(
  project: Project,
  { session, named, ...update }: BoxUpdate & { session?: string; named?: string },
): Promise<{ id: string; held: Task[]; joinedOnly: boolean }> {
  const { ids, status } = update;
  return transact(project, session, (transaction) => {
    const { projectState, settings } = transaction;
    const candidates = [...(projectState.bound ? [projectState.bound] : []), ...projectState.changes];
    const owner = candidates.find(({ change }) => change.tasks.some(({ id }) => id === ids[0]));
    if (!owner) {
      const hiding = projectState.faults.find(({ blocking }) => blocking);
      throw hiding ? refusal(BLOCKING_FAULT, { fault: hiding }) : refusal(NO_LIVE_TASK, { task: ids[0] ?? "" });
    }
    const { change } = pickChange(projectState, owner.change.id);
    if (named !== undefined && named.toUpperCase() !== change.id)
      throw refusal(FOREIGN_TASKS, { tasks: ids, id: named });
    const folder = named === undefined ? otherCheckoutOf(owner, projectState, status) : undefined;
    if (folder !== undefined)
      throw refusal(TASK_ELSEWHERE, { task: ids[0] ?? "", id: change.id, title: change.title, folder });
    const foreign = ids.filter((id) => !change.tasks.some((task) => task.id === id));
    if (foreign.length > 0) throw refusal(FOREIGN_TASKS, { tasks: foreign, id: change.id });

    if (owner.wait && (status === "/" || status === "x")) {
      const stepForAgent = waitStep(owner, projectState, sessionWording(project.places, session));
      throw refusal(NOT_ITS_TURN, { stepForAgent });
    }

    // A session that goes back to work waits for no sign-off, and its waiter is not to wake it.
    if (!awaitsApproval(owner)) sessionOf(project.places, session).stopWaiting();
    // The gate is open for work that was sent back, so no finished task has to be opened for it.
    const isFinished = change.tasks.every((task) => !ids.includes(task.id) || task.status === "x");
    const joinedOnly = status === "/" && isFinished && unansweredComments(owner.record).length > 0;
    const { free, held } = joinedOnly ? { free: [], held: [] } : setBoxes(transaction, change, update);
    const ticked = { tasks: free.map(({ id }) => id), box: status };
    if (!joinedOnly) appendWorkLog(logPath(transaction.project, "changes", change.id), { ticked, session });
    // Here a started task is the approval, and an approval sets the index line.
    if (settings.approval === "marker" && status !== "-" && (change.index ?? " ") === " ") {
      transaction.edit("implementation_plan.md", (text) => setIndex(text, change.id, change, "/"));
    }
    if (session !== undefined || status === "/") addCheckout(transaction, change.id);
    sessionOf(project.places, session).join(transaction.project.name, change.id);
    if (status === "!") sessionOf(project.places, session).blockTask();
    return { id: change.id, held, joinedOnly };
  });
}

/** A plan that nobody has begun may be started from a checkout that has no change of its own. Anything else is a slip. */
function otherCheckoutOf(
  owner: ChangeState,
  { bound, changes, checkout }: ProjectState,
  status: BoxUpdate["status"],
): string | undefined {
  if (owner === bound || belongsTo(owner, checkout)) return undefined;
  const hasOwn = bound !== undefined || changes.some(({ checkouts }) => checkouts.includes(checkout ?? ""));
  return owner.takenIn ?? (hasOwn || status !== "/" ? owner.checkouts.find(existsSync) : undefined);
}
