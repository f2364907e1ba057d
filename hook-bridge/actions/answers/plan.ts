// A person's answers to a plan, other than approval. The CLI does not lead here.
import { setIndex } from "../../protocol/artifacts/plan-edits";
import { setMarker } from "../../protocol/artifacts/task-edits";
import { planOf } from "../../protocol/plan/change";
import { refusal } from "../../protocol/refusal";
import { NEEDS_COMMENT, NOTHING_TO_REVOKE, REJECTION_NEEDS_REASON } from "../../protocol/refusals/changes";
import { awaitsApproval, type ChangeState } from "../../protocol/rules/phase";
import { answersOf } from "../../protocol/rules/review";
import { readChangeRecord } from "../../store/changes/changes";
import type { Project } from "../../store/projects/project";
import { requireNotClosing, requireShown, type PlanAnswer } from "./approve";
import { closeIn } from "../close";
import { pickChange, transact, type Transaction } from "../transaction";
import { announce, commentsOf, postAnswer, recordAnswer, type Said } from "./post";

export function requestChanges(project: Project, request: PlanAnswer): Promise<string> {
  return transact(project, request.session, (transaction) => {
    const state = pickChange(transaction.projectState, request.id, awaitsApproval);
    const { id } = state.change;
    requireShown(state.change, request.shown);
    requireComments(transaction.project, id, request);
    withdraw(transaction, state);
    postAnswer(transaction, id, { ...request, kind: "changes-requested" });
    return id;
  });
}

export function revoke(project: Project, request: PlanAnswer): Promise<string> {
  return transact(project, request.session, (transaction) => {
    const state = pickChange(transaction.projectState, request.id, (each) => !awaitsApproval(each));
    const { id, markers } = state.change;
    // One that was cut short has taken the approval, and is finished by a second try.
    const last = answersOf(state).at(-1)?.kind;
    const wasApproved = state.stage !== "pending" || markers.approved || last === "approved" || last === "revoked";
    if (!wasApproved) throw refusal(NOTHING_TO_REVOKE, { id });
    withdraw(transaction, state);
    postAnswer(transaction, id, { ...request, kind: "revoked" });
    return id;
  });
}

/** Files the change as abandoned. Code that was written for it stays. */
export function reject(project: Project, request: PlanAnswer & { reason: string }): Promise<string> {
  return transact(project, request.session, (transaction) => {
    const state = pickChange(transaction.projectState, request.id, awaitsApproval);
    const { id } = state.change;
    const abandoned = request.reason.trim();
    if (abandoned === "") throw refusal(REJECTION_NEEDS_REASON, { id });
    requireShown(state.change, request.shown);
    requireNotClosing(state);
    const answer = recordAnswer(transaction, id, { ...request, kind: "rejected" });
    closeIn(transaction, { ...state, record: readChangeRecord(transaction.project, id) }, { abandoned });
    announce(transaction.project, id, answer, request.session);
    return id;
  });
}

export function requireComments(project: Project, id: string, said: Said): void {
  if (commentsOf(project, id, said).length === 0) throw refusal(NEEDS_COMMENT);
}

function withdraw(transaction: Transaction, state: ChangeState): void {
  const { change } = state;
  const { id } = change;
  requireNotClosing(state);
  transaction.record(id, { receipt: undefined, signOff: undefined, seen: planOf(change) });
  transaction.edit("task.md", (text) => setMarker(setMarker(text, id, "APPROVED", false), id, "VERIFIED", false));
  if (change.index === "/") transaction.edit("implementation_plan.md", (text) => setIndex(text, id, change, " "));
}
