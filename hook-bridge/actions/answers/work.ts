// A person's answers to the work. The CLI does not lead here.
import { setMarker, setTasks } from "../../protocol/artifacts/task-edits";
import { refusal } from "../../protocol/refusal";
import { NEEDS_ANSWER, NOT_BLOCKED, NOTHING_TO_SEND_BACK, SEND_BACK_UNAPPROVED } from "../../protocol/refusals/changes";
import { personsReason } from "../../protocol/rules/task-reasons";
import { awaitsApproval } from "../../protocol/rules/phase";
import { loadSubmission } from "../../store/changes/submission";
import type { Project } from "../../store/projects/project";
import { requireNotClosing } from "./approve";
import { pickChange, transact } from "../transaction";
import { findChange } from "../work/history";
import { requireComments } from "./plan";
import { postAnswer, type Said } from "./post";
import { reopenIn } from "./reopen";

/** The approval stands, and the change is executing until each comment has a reply. A closed change is reopened. */
export function sendBack(project: Project, request: Said & { id: string }): Promise<string> {
  return transact(project, request.session, (transaction) => {
    const { id, closed } = findChange(transaction.project, transaction.projectState, request.id);
    requireComments(transaction.project, id, request);
    if (closed?.outcome === "abandoned" && !closed.record.receipt && closed.work.files.length === 0) {
      throw refusal(NOTHING_TO_SEND_BACK, { id });
    }
    const state = closed ? reopenIn(transaction, id) : pickChange(transaction.projectState, id);
    requireNotClosing(state);
    if (!closed && awaitsApproval(state)) {
      throw refusal(SEND_BACK_UNAPPROVED, { id });
    }
    transaction.record(id, { signOff: undefined });
    transaction.edit("task.md", (text) => setMarker(text, id, "VERIFIED", false));
    postAnswer(transaction, id, { ...request, kind: "sent-back" });
    return id;
  });
}

/** `reason` is the answer. The task is open again. */
export function answerTask(
  project: Project,
  request: Said & { id: string; task: string; reason: string },
): Promise<void> {
  return transact(project, request.session, (transaction) => {
    const { change } = pickChange(transaction.projectState, request.id);
    const task = change.tasks.find(({ id }) => id === request.task);
    if (task?.status !== "!") throw refusal(NOT_BLOCKED, { task: request.task, id: change.id });
    if (request.reason.trim() === "") throw refusal(NEEDS_ANSWER, { task: task.id });
    const reason = personsReason(task, loadSubmission(transaction.project, change).agentReasons);
    transaction.edit("task.md", (text) =>
      setTasks(
        text,
        change.id,
        ({ id }) => id === task.id,
        " ",
        () => reason,
      ),
    );
    postAnswer(transaction, change.id, { ...request, kind: "unblocked" });
  });
}
