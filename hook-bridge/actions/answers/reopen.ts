// Only a person's answer leads here: sending a closed change back, undoing some of it, or allowing an edit of it.
import { restorePlan } from "../../protocol/artifacts/plan-edits";
import { restoreSection } from "../../protocol/artifacts/section-edits";
import { setMarker, setTasks } from "../../protocol/artifacts/task-edits";
import { isOpen, type Task } from "../../protocol/plan/change";
import { refusal } from "../../protocol/refusal";
import { CANNOT_REOPEN } from "../../protocol/refusals/changes";
import type { ChangeState } from "../../protocol/rules/phase";
import { standingQuestions } from "../../store/changes/branch/reopen-questions";
import { writeChangeRecord } from "../../store/changes/changes";
import { isArchived, removeClosed } from "../../store/changes/closed";
import { sessionOf } from "../../store/sessions/transitions";
import { logPath, moveLog } from "../../store/work/work-log";
import { rereadChange, type Transaction } from "../transaction";
import { closedChange } from "../work/history";

/**
 * Makes a closed change live again, with its record, its work and its boxes as they were. Its receipt holds only if the
 * archived text is still the approved one. task.md is what makes it live, so every write before that can be repeated.
 */
export function reopenIn(transaction: Transaction, id: string): ChangeState {
  const { project } = transaction;
  const closed = closedChange(project, id);
  if (!closed || !isArchived(project, id)) throw refusal(CANNOT_REOPEN, { id });

  // A session that has asked for this is on it from now on, and so hears the answer.
  const asker = standingQuestions(project).find(({ change }) => change === id)?.session;
  sessionOf(project.places, asker).join(project.name, id);
  writeChangeRecord(project, id, closed.record);
  moveLog(logPath(project, "closed", id), logPath(project, "changes", id));
  transaction.edit("implementation_plan.md", (text) => restorePlan(text, id, closed.plan));
  transaction.edit("task.md", (text) =>
    closed.plan.tasks
      .filter(isOpen)
      .reduce(
        (restored, { id: task, status }) => setTasks(restored, id, (each: Task) => each.id === task, status),
        setMarker(restoreSection("task.md", text, id), id, "VERIFIED", false),
      ),
  );
  removeClosed(project, id);
  return rereadChange(transaction, id);
}
