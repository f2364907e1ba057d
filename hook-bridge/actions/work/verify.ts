// Runs a change's checks, and ties their results to the content that they ran on.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { isListed, isSource } from "../../protocol/plan/scope";
import { refusal } from "../../protocol/refusal";
import { CHECKS_UNAPPROVED, EDITS_ELSEWHERE, WORK_IS_ABSENT } from "../../protocol/refusals/work";
import { hasPassed, runsOf } from "../../protocol/rules/evidence";
import { awaitsApproval, type ChangeState } from "../../protocol/rules/phase";
import { checkResultSchema, type CheckRun } from "../../protocol/schemas/change-record";
import { proofSchema } from "../../protocol/schemas/proof";
import { surveySchema, type Survey } from "../../protocol/schemas/work";
import { readProjectState } from "../../store/changes/changes";
import { surveyFor, weighingOf, type Weighing } from "../../store/changes/checkout-facts";
import { isAbsent, isMerged } from "../../store/changes/work-reading";
import { earlierWaiver } from "../../store/changes/waivers";
import { PLATFORM } from "../../store/files/disk";
import type { Project, Site } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { notRun, resultOf } from "../../store/repository/run-checks";
import { readSession } from "../../store/sessions/sessions";
import { openCalls } from "../../store/work/calls";
import { dropOutput, keepOutput } from "../../store/work/check-output";
import { readFileNow, versionOf } from "../../store/work/contents";
import { changedBetween } from "../../store/work/differences";
import { storedSurvey } from "../../store/work/survey";
import { appendWorkLog, loggedSince, logPath } from "../../store/work/work-log";
import { pickChange, transact, type Transaction } from "../transaction";

export interface VerifyRequest {
  id?: string;
  summary?: string;
  session?: string;
}

/** A run that is about to start. It is plain data, so that one process can run the checks and another record them. */
const preparedRunSchema = z.object({
  id: z.string(),
  checkout: z.string(),
  checks: z.array(z.string()),
  summary: z.optional(z.string()),
  content: surveySchema,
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
export function prepareVerification({ project, checkout }: Site, { id, summary, session }: VerifyRequest): PreparedRun {
  const present = readSession(project.places, session);
  const projectState = readProjectState(project, readSettings(project.places), present);
  const state = pickChange(projectState, id ?? present.changes?.[project.name]);
  const { change, phase } = state;
  if (awaitsApproval(state)) throw refusal(CHECKS_UNAPPROVED, { id: change.id, phase });

  const weighing = weighingOf(project, change);
  const { holders } = state.work;
  const missing = holders.filter(
    (holder) => existsSync(holder) && !isMerged(project.places, weighing.writes(), holder, checkout),
  );
  if (missing.length > 0 && missing.length === holders.length) {
    throw refusal(EDITS_ELSEWHERE, { id: change.id, folder: missing[0] ?? "" });
  }
  if (holders.length > 0 && isAbsent(weighing.writes(), checkout)) throw refusal(WORK_IS_ABSENT, { id: change.id });
  return {
    id: change.id,
    checkout,
    checks: change.checks,
    summary,
    content: storedSurvey(surveyFor(weighing, checkout)),
  };
}

/** The checks are on record as interrupted until they end, in case their process is killed. */
export function beginVerification(project: Project, prepared: PreparedRun): Promise<void> {
  const { checkout, content, checks } = prepared;
  return recordRun(project, prepared, (_, earlier) => {
    const results = checks.map(notRun).map(resultOf);
    return { at: content.at, checkout, content, results, rewritten: earlier?.rewritten };
  });
}

export function finishVerification(project: Project, finished: FinishedRun): Promise<void> {
  const { prepared, printed, proof } = finished;
  const { id, checkout, content } = prepared;
  return recordRun(project, prepared, (transaction, earlier, { change, record }) => {
    const { reports, ...after } = accountForRun(
      weighingOf(project, change),
      checkout,
      content,
      earlier?.rewritten ?? [],
    );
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
    const waivedBefore = earlierWaiver(project, { results });
    const run = { at: content.at, checkout, git, results, proof, waivedBefore, ...after };
    if (reports.length > 0) appendWorkLog(logPath(project, "changes", id), { checkout, outputs: reports });
    if (!hasPassed(run)) transaction.record(id, { failedRuns: (record.failedRuns ?? 0) + 1 });
    return run;
  });
}

function recordRun(
  project: Project,
  { id, checkout, checks, summary }: PreparedRun,
  runOf: (transaction: Transaction, earlier: CheckRun | undefined, state: ChangeState) => CheckRun,
): Promise<void> {
  return transact(project, undefined, (transaction) => {
    const state = transaction.projectState.changes.find(({ change }) => change.id === id);
    if (!state || state.record.closing) return;
    const runs = runsOf(state.record);
    const earlier = runs.find((run) => run.checkout === checkout);
    transaction.record(id, {
      summary: summary ?? state.record.summary,
      verification: checks.length > 0 ? runOf(transaction, earlier, state) : undefined,
      otherRuns: runs.filter((run) => run !== earlier),
    });
    dropOutput(project.places, earlier?.results.flatMap(({ log }) => log ?? []) ?? []);
  });
}

/**
 * Sorts the files that changed while the checks ran. An untracked file that is neither source nor the agent's is their
 * report. Any other may be someone's edit, and ends the pass, unless no call named it and the last run changed it too.
 * `outputs` are the reports that may change again without ending it.
 */
function accountForRun(
  weighing: Weighing,
  checkout: string,
  before: Survey,
  rewrittenEarlier: string[],
): { content: Survey; reports: string[]; outputs: string[]; rewritten: string[] } {
  const { project, change, writes } = weighing;
  const now = surveyFor(weighing, checkout);
  const changed = changedBetween(checkout, [before, now], () => true) ?? [];
  const logged = loggedSince(project, checkout, before.at).filter(({ origin }) => origin !== "found");
  const underWay = openCalls(project.places).flatMap(({ edits }) => edits.map(({ intended }) => intended));
  const byName = [...writes(), ...logged].filter(({ origin }) => origin !== "found");
  const isAmong = (list: { checkout?: string; file?: string }[], file: string): boolean =>
    list.some((write) => write.checkout === checkout && write.file === file);

  const isReport = (file: string): boolean => {
    const untracked = (now.files[file] ?? before.files[file])?.untracked ?? false;
    return untracked && !isSource(file) && !isAmong([...byName, ...underWay], file);
  };
  const reports = changed.filter(isReport);
  const earlier = writes().filter(({ at = 0 }) => at < before.at);
  // What the agent's script made in scope may as well be data that a check has formatted.
  const doubtful = reports.filter((file) => isAmong(earlier, file) && isListed(change.scope, file, PLATFORM));
  const outputs = reports.filter((file) => !doubtful.includes(file));
  const rewritten = changed.filter((file) => !isReport(file) && !isAmong([...byName, ...logged, ...underWay], file));
  const files = { ...before.files };
  for (const file of [...doubtful, ...rewritten.filter((each) => rewrittenEarlier.includes(each))]) {
    files[file] = now.files[file] ?? { version: versionOf(readFileNow(join(checkout, file))), untracked: false };
  }
  return { content: { ...before, files }, reports, outputs, rewritten };
}
