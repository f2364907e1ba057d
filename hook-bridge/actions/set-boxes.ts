import { setMarker, setTasks } from "../protocol/artifacts/task-edits";
import type { TaskStatus } from "../protocol/markdown/box-status";
import { isBlockedOrSkipped, type Change, type Task } from "../protocol/plan/change";
import { writtenReason } from "../protocol/plan/task-fields";
import { refusal } from "../protocol/refusal";
import { TASKS_HELD } from "../protocol/refusals/work";
import { reasonsOf, isHeldByPerson, joinedReason } from "../protocol/rules/task-reasons";
import type { TaskReasons } from "../protocol/schemas/submission";
import { loadSubmission, saveSubmission } from "../store/changes/submission";
import type { Transaction } from "./transaction";

export interface BoxUpdate {
  ids: string[];
  status: TaskStatus;
  reason?: string;
  /** The person has said that a task which they blocked or skipped may be taken up. */
  lift?: boolean;
}

/** Sets boxes for the agent. `held` are the tasks that stay as the person set them; if all do, it refuses. */
export function setBoxes(transaction: Transaction, change: Change, update: BoxUpdate): { free: Task[]; held: Task[] } {
  const { ids, status, lift } = update;
  const submission = loadSubmission(transaction.project, change);
  const { agentReasons } = submission;
  const named = change.tasks.filter(({ id }) => ids.includes(id));
  const held = lift ? [] : named.filter((task) => isHeldByPerson(task, agentReasons));
  const free = named.filter((task) => !held.includes(task));
  if (free.length === 0) throw refusal(TASKS_HELD, { held });

  const reason = update.reason && writtenReason(update.reason);
  const isFree = (id: string): boolean => free.some((task) => task.id === id);
  const save = (own: TaskReasons): void =>
    saveSubmission(transaction.project, change.id, { ...submission, agentReasons: own });
  // The reason is on record before its box is set and until after it is cleared, so no crash makes it pass for the person's.
  if (isBlockedOrSkipped(update))
    save({ ...agentReasons, ...reasonsOf(free.map((task) => ({ ...task, status, reason }))) });
  transaction.edit("task.md", (text) => {
    const ticked = setTasks(
      text,
      change.id,
      ({ id }) => isFree(id),
      status,
      (task) => joinedReason(task, agentReasons, reason),
    );
    return status === "/" ? setMarker(ticked, change.id, "VERIFIED", false) : ticked;
  });
  if (!isBlockedOrSkipped(update) && Object.keys(agentReasons).some(isFree))
    save(Object.fromEntries(Object.entries(agentReasons).filter(([id]) => !isFree(id))));
  return { free, held };
}
