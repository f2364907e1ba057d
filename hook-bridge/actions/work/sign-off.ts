// The person accepts the code as it is.
import { existsSync } from "node:fs";
import { isOpen } from "../../protocol/plan/change";
import { refusal } from "../../protocol/refusal";
import { TASKS_STILL_OPEN, TOO_EARLY_TO_SIGN_OFF, WAIVER_NEEDS_REASON } from "../../protocol/refusals/work";
import { flagFacts } from "../../protocol/rules/acceptance";
import { currentRuns, hasPassed, runsOf } from "../../protocol/rules/evidence";
import { awaitsApproval, awaitsSignOff, canWaive, isUnplanned, type ChangeState } from "../../protocol/rules/phase";
import type { SignOff } from "../../protocol/schemas/change-record";
import { awaitsAcceptance } from "../../protocol/schemas/closed-change";
import { contentOf, LoggedChange, storedContent } from "../../store/changes/checked-content";
import { readClosed, writeClosed } from "../../store/changes/closed";
import { rememberWaiver } from "../../store/changes/waivers";
import type { Project } from "../../store/projects/project";
import { postAnswer, type Said } from "../answers/post";
import { closeIn } from "../close";
import { pickChange, rereadChange, transact, type Transaction } from "../transaction";

/** Failed checks need a reason, and are then on record as waived. A closed change is accepted with its flags. */
export function signOff(project: Project, request: Said & { id?: string }): Promise<string> {
  return transact(project, request.session, (transaction) => {
    const { projectState, boundTo } = transaction;
    const named = request.id?.toUpperCase() ?? boundTo;
    const isLive = projectState.changes.some(({ change }) => change.id === named);
    const closed = named === undefined || isLive ? undefined : readClosed(project, named);
    if (closed && (request.id !== undefined || awaitsAcceptance(closed))) {
      writeClosed(project, { ...closed, accepted: true });
      postAnswer(transaction, closed.id, { ...request, kind: "signed-off" });
      return closed.id;
    }

    const state = pickChange(projectState, request.id, (each) => awaitsSignOff(each) || canWaive(each));
    const { change, stage, phase, evidence } = state;
    if (stage !== "tasks-done") {
      throw change.tasks.some(isOpen) && !awaitsApproval(state)
        ? refusal(TASKS_STILL_OPEN, { id: change.id })
        : refusal(TOO_EARLY_TO_SIGN_OFF, { id: change.id, phase });
    }
    if (evidence === "failed") waive(transaction, state, request.reason?.trim());
    else
      transaction.record(change.id, {
        signOff: { at: Date.now(), door: request.door, contents: contentsOf(project, state) },
        acceptedFlags: flagFacts(state.work.flags),
      });
    postAnswer(transaction, change.id, { ...request, kind: "signed-off" });
    // No agent is going to close what was written with no plan.
    if (isUnplanned(state.record)) closeIn(transaction, rereadChange(transaction, change.id), {});
    return change.id;
  });
}

function waive(transaction: Transaction, state: ChangeState, reason: string | undefined): void {
  const { change, record } = state;
  if (!reason) throw refusal(WAIVER_NEEDS_REASON, { id: change.id });
  const failed = currentRuns(state).filter((run) => !hasPassed(run));
  const [verification, ...otherRuns] = runsOf(record).map((run) =>
    failed.includes(run) ? { ...run, waived: reason } : run,
  );
  for (const run of failed) rememberWaiver(transaction.project, run, reason);
  transaction.record(change.id, { verification, otherRuns, acceptedFlags: flagFacts(state.work.flags) });
}

function contentsOf(project: Project, { change, work, checkouts }: ChangeState): SignOff["contents"] {
  const logged = new LoggedChange(project, change);
  const places = [work.checkoutsWithWork, checkouts, [project.root]].find((list) => list.length > 0) ?? [];
  const existing = places.filter((checkout) => existsSync(checkout));
  return Object.fromEntries(
    existing.map((checkout) => [checkout, storedContent(logged, checkout, contentOf(logged, checkout))]),
  );
}
