import { rmSync } from "node:fs";
import { readFindings } from "../protocol/artifacts/findings";
import { archivePlan } from "../protocol/artifacts/plan-edits";
import { editable } from "../protocol/artifacts/section-edits";
import { archiveTaskGroup, setMarker } from "../protocol/artifacts/task-edits";
import { fileEntry } from "../protocol/artifacts/walkthrough";
import { changeStep } from "../protocol/messages/next-step";
import { walkthroughEntry } from "../protocol/messages/walkthrough-entry";
import { isOpen, planOf } from "../protocol/plan/change";
import { refusal } from "../protocol/refusal";
import { NOT_VERIFIED } from "../protocol/refusals/work";
import { isAccepted } from "../protocol/rules/acceptance";
import { waiverOf } from "../protocol/rules/evidence";
import { canClose, type ChangeState } from "../protocol/rules/phase";
import type { ClosedChange, Outcome } from "../protocol/schemas/closed-change";
import { writeFiling } from "../store/changes/branch/filings";
import { keepLines } from "../store/changes/branch/kept-lines";
import { branchOfChange, checkoutOfChange } from "../store/changes/branch/live-branch";
import { recordPath, submittedPath } from "../store/changes/changes";
import { isArchived, markUnread, removeClosed, writeClosed } from "../store/changes/closed";
import { keepDrafts } from "../store/changes/drafts";
import { presentFlags } from "../store/changes/present-flags";
import { isOverLimit, pruneWork } from "../store/changes/prune-work";
import { comparisonPath } from "../store/changes/still-approved";
import { summaryPath } from "../store/changes/summary";
import { summarise } from "../store/changes/work-reading";
import { writeJson } from "../store/files/durable";
import { readArtifact } from "../store/projects/artifacts";
import type { Project } from "../store/projects/project";
import { sessionOf } from "../store/sessions/transitions";
import { logPath, moveLog, readWorkLog } from "../store/work/work-log";
import { scaffold } from "./projects/register";
import { pickChange, transact, type Transaction } from "./transaction";
import { sessionWording } from "./wording";

export interface CloseRequest {
  id?: string;
  session?: string;
  summary?: string;
  /** The reason. With one, the change is abandoned, whatever its phase. */
  abandoned?: string;
  /** The agent abandons it, and so may leave code behind that nobody has looked at. */
  byAgent?: boolean;
}

export interface Closed {
  id: string;
  /** False if it had been filed before. */
  filed: boolean;
  /** Titles of open findings that name this change. */
  findings: string[];
}

export function closeChange(project: Project, request: CloseRequest): Promise<Closed> {
  return transact(project, request.session, (transaction) => {
    const { projectState } = transaction;
    const named = request.id?.toUpperCase() ?? transaction.boundTo;
    if (
      named !== undefined &&
      !projectState.changes.some(({ change }) => change.id === named) &&
      isArchived(project, named)
    ) {
      putAway(transaction.project, named);
      return { id: named, filed: false, findings: [] };
    }
    const state = pickChange(projectState, named);
    const { id } = state.change;
    if (request.abandoned === undefined && !canClose(state) && !state.record.closing) {
      throw refusal(NOT_VERIFIED, {
        id,
        stepForAgent: changeStep(state, sessionWording(project.places, request.session)),
      });
    }
    const { findings } = readFindings(readArtifact(project, "findings.md"));
    // The session's waiter is not to wake it with news of its own doing.
    if (id === transaction.boundTo) sessionOf(project.places, request.session).stopWaiting();
    closeIn(transaction, state, request);
    return {
      id,
      filed: true,
      findings: findings.filter((found) => isOpen(found) && found.change === id).map(({ title }) => title),
    };
  });
}

/** Files the session's change if nothing is left to do on it. */
export function closeFinished(project: Project, session: string): Promise<void> {
  return transact(project, session, (transaction) => {
    const { bound } = transaction.projectState;
    if (bound && canClose(bound))
      closeIn(transaction, pickChange(transaction.projectState, bound.change.id), { session });
  });
}

/** The first write ends the receipt and keeps the entry. Every later one can be repeated, and task.md goes last. */
export function closeIn(transaction: Transaction, state: ChangeState, request: CloseRequest): void {
  const { project, settings } = transaction;
  const { change, record, phase } = state;
  const { abandoned } = request;
  const { id } = change;
  scaffold(project);
  editable("walkthrough.md", readArtifact(project, "walkthrough.md"));

  let { closing } = record;
  if (!closing) {
    const closed = closedFrom(transaction, state, request);
    writeClosed(project, closed);
    const isQuiet = abandoned === undefined && closed.work.flags.length === 0 && !closed.accepted;
    if (isQuiet && request.session !== undefined) markUnread(project, id);
    keepLines(project, closed, logPath(project, "changes", id));
    const checkout = checkoutOfChange(project, state);
    writeFiling(project, { id, closedAt: closed.closedAt, checkout, branch: branchOfChange(project, state) });
    closing = {
      status: abandoned === undefined ? "x" : "-",
      verified: abandoned === undefined && phase === "verified",
      ...walkthroughEntry(closed, settings.language),
    };
  }
  writeJson(recordPath(project, id), { closing });
  transaction.edit("walkthrough.md", (text) => fileEntry(text, closing.row, closing.entry));
  transaction.edit("implementation_plan.md", (text) => archivePlan(text, id, change, closing.status));
  transaction.edit("task.md", (text) => archiveTaskGroup(setMarker(text, id, "VERIFIED", closing.verified), id));
  putAway(project, id);
  if (isOverLimit(project.places)) pruneWork(project.places);
}

function closedFrom({ project, settings }: Transaction, state: ChangeState, request: CloseRequest): ClosedChange {
  const { change, record, evidence } = state;
  const { summary = record.summary, abandoned, byAgent } = request;
  const { places, root } = project;
  const log = readWorkLog(logPath(project, "changes", change.id));
  const abandonedByAgent = abandoned !== undefined && byAgent;
  const work = summarise({ places, change, log, root, ungated: settings.ungated, abandonedByAgent });
  return {
    id: change.id,
    plan: planOf(change),
    record: { ...record, summary, signOff: undefined },
    closedAt: Date.now(),
    outcome: abandoned === undefined ? outcomeOf(state) : "abandoned",
    reason: abandoned ?? waiverOf(state),
    evidence,
    work: { ...work, flags: [...work.flags, ...presentFlags(project, state)] },
    // The person who abandons a change has no need to be told of it, and neither has one whose agent wrote nothing.
    accepted:
      abandoned === undefined
        ? isAccepted(state, state.work.flags)
        : !abandonedByAgent || state.work.files.length === 0,
  };
}

function outcomeOf({ evidence, phase }: ChangeState): Outcome {
  if (evidence === "passed" || evidence === "waived" || evidence === "signed-off") return evidence;
  return phase === "verified" ? "marked" : "unchecked";
}

/** The last step of closing: the log goes with the closed change, and the live one's files are removed. */
function putAway(project: Project, id: string): void {
  moveLog(logPath(project, "changes", id), logPath(project, "closed", id));
  removeLiveFiles(project, id);
}

/** For an ID that comes round again. */
export function forgetChange(project: Project, id: string): void {
  removeClosed(project, id);
  keepDrafts(project, id, []);
  rmSync(logPath(project, "changes", id), { force: true });
  removeLiveFiles(project, id);
}

function removeLiveFiles(project: Project, id: string): void {
  for (const pathOf of [recordPath, summaryPath, submittedPath, comparisonPath])
    rmSync(pathOf(project, id), { force: true });
}
