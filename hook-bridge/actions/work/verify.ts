// Runs a change's checks, and ties their results to the content that they ran on.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import * as z from "zod/mini";
import { refusal } from "../../protocol/refusal";
import { CHECKS_UNAPPROVED, EDITS_ELSEWHERE, ON_ANOTHER_BRANCH, WORK_IS_ABSENT } from "../../protocol/refusals/work";
import { hasPassed, runsOf } from "../../protocol/rules/evidence";
import { awaitsApproval } from "../../protocol/rules/phase";
import {
  checkedContentSchema,
  checkResultSchema,
  type ChangeRecord,
  type CheckRun,
} from "../../protocol/schemas/change-record";
import { proofSchema } from "../../protocol/schemas/proof";
import { loggedOf, type AnyState } from "../../store/changes/branch/closed-state";
import { unmergedElsewhere } from "../../store/changes/branch/on-branch";
import { contentOf, storedContent } from "../../store/changes/checked-content";
import { isAbsent, isMerged } from "../../store/changes/merged-work";
import { earlierWaiver } from "../../store/changes/waivers";
import type { Project, Site } from "../../store/projects/project";
import { notRun, resultOf } from "../../store/repository/run-checks";
import { dropOutput, keepOutput } from "../../store/work/check-output";
import { appendWorkLog, logPath } from "../../store/work/work-log";
import { transact } from "../transaction";
import { writtenByChecks } from "./check-reports";
import { checkable, recordOn } from "./checkable";

/** A run that is about to start. It is plain data, so that one process can run the checks and another record them. */
const preparedRunSchema = z.object({
  id: z.string(),
  checkout: z.string(),
  checks: z.array(z.string()),
  summary: z.optional(z.string()),
  content: checkedContentSchema,
});
export type PreparedRun = z.infer<typeof preparedRunSchema>;

export const finishedRunSchema = z.object({
  prepared: preparedRunSchema,
  results: z.array(checkResultSchema),
  /** What each check printed. */
  printed: z.array(z.string()),
  proof: z.optional(proofSchema),
});
export type FinishedRun = z.infer<typeof finishedRunSchema>;

/** It needs to write nothing. */
export function prepareVerification({ project, checkout }: Site, state: AnyState, summary?: string): PreparedRun {
  const { change, phase } = state;
  if (awaitsApproval(state)) throw refusal(CHECKS_UNAPPROVED, { id: change.id, phase });

  const logged = loggedOf(project, state);
  const { checkoutsWithWork } = state.work;
  const theirs = state.closed && unmergedElsewhere(project, change.id, checkout);
  if (theirs !== undefined) throw refusal(ON_ANOTHER_BRANCH, { id: change.id, branch: theirs });
  const elsewhere = checkoutsWithWork.filter((other) => existsSync(other) && !isMerged(logged, other, checkout));
  if (!state.closed && elsewhere.length > 0 && elsewhere.length === checkoutsWithWork.length) {
    throw refusal(EDITS_ELSEWHERE, { id: change.id, folder: elsewhere[0] ?? "" });
  }
  if (checkoutsWithWork.length > 0 && isAbsent(logged, checkout)) throw refusal(WORK_IS_ABSENT, { id: change.id });
  return {
    id: change.id,
    checkout,
    checks: change.checks,
    summary,
    content: contentOf(logged, checkout),
  };
}

/** The checks are on record as interrupted until they end, in case their process is killed. */
export function beginVerification(project: Project, prepared: PreparedRun): Promise<void> {
  const { checkout, content, checks } = prepared;
  return recordRun(project, prepared, (earlier, state) => {
    const results = checks.map(notRun).map(resultOf);
    const stored = storedContent(loggedOf(project, state), checkout, content);
    const { outputs, rewritten } = earlier ?? {};
    return { verification: { at: content.at, checkout, content: stored, results, outputs, rewritten } };
  });
}

export function finishVerification(project: Project, finished: FinishedRun): Promise<void> {
  const { prepared, printed, proof } = finished;
  const { id, checkout, content } = prepared;
  return recordRun(project, prepared, (earlier, state) => {
    const logged = loggedOf(project, state);
    const { reports, ...written } = writtenByChecks(logged, checkout, content, earlier);
    const git = content.git
      ? {
          branch: content.branch,
          commit: content.head,
          dirty: Object.values(content.files).some(({ clean }) => !clean),
        }
      : undefined;
    const results = finished.results.map((result, index) => {
      const text = printed[index] ?? "";
      const log = text.trim() === "" ? undefined : `${id}-${randomUUID().slice(0, 8)}`;
      if (log) keepOutput(project.places, log, text);
      return { ...result, log };
    });
    const stored = storedContent(logged, checkout, written.content);
    const waivedBefore = earlierWaiver(project, { results });
    const run = { at: content.at, checkout, git, results, proof, waivedBefore, ...written, content: stored };
    if (reports.length > 0)
      appendWorkLog(logPath(project, state.closed ? "closed" : "changes", id), { checkout, outputs: reports });
    return { verification: run, ...(!hasPassed(run) && { failedRuns: (state.record.failedRuns ?? 0) + 1 }) };
  });
}

function recordRun(
  project: Project,
  { id, checkout, checks, summary }: PreparedRun,
  fieldsOf: (earlier: CheckRun | undefined, state: AnyState) => ChangeRecord,
): Promise<void> {
  return transact(project, undefined, (transaction) => {
    const state = checkable({ project, checkout }, transaction.projectState, id);
    if (!state || state.record.closing) return;
    const runs = runsOf(state.record);
    const earlier = runs.find((run) => run.checkout === checkout);
    recordOn(transaction, state, {
      summary: summary ?? state.record.summary,
      ...(checks.length > 0 ? fieldsOf(earlier, state) : { verification: undefined }),
      otherRuns: runs.filter((run) => run !== earlier),
    });
    dropOutput(project.places, earlier?.results.flatMap(({ log }) => log ?? []) ?? []);
  });
}
