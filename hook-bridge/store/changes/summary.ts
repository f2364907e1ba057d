// A live change's files and flags, worked out once after each write.
import { statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { version } from "../../../manifest.json";
import { planOf, type Change, type Plan } from "../../protocol/plan/change";
import type { Settings } from "../../protocol/schemas/settings";
import { NO_WORK, workSummarySchema, type WorkSummary } from "../../protocol/schemas/summary";
import { ifWritable, readOrEmpty } from "../files/disk";
import { readDisposable, writeDisposable } from "../files/json-file";
import type { Project } from "../projects/project";
import { logPath, readWorkLog } from "../work/work-log";
import { ruleFlags } from "./rule-facts";
import { summarise } from "./work-reading";

export function summaryPath({ store }: Project, id: string): string {
  return join(store, "summaries", `${id}.json`);
}

export function summaryOf(project: Project, { ungated }: Settings, change: Change): WorkSummary {
  const logFile = logPath(project, "changes", change.id);
  const { size = 0, mtimeMs } = statSync(logFile, { throwIfNoEntry: false }) ?? {};
  if (size === 0 && change.checks.length === 0) return NO_WORK;
  const { places, root, entry } = project;
  const key = JSON.stringify([version, size, mtimeMs, planOf(change), ungated]);
  const cached = readCached(project, change.id);
  if (cached?.key === key) return cached.summary;

  const summary = summarise({ places, change, log: readWorkLog(logFile), root, ungated });
  if (entry) ifWritable(() => writeDisposable(summaryPath(project, change.id), { key, summary }));
  return summary;
}

/** As it was last worked out, which may be before the latest writes. */
export function lastSummaryOf(project: Project, id: string): WorkSummary {
  return readCached(project, id)?.summary ?? NO_WORK;
}

function readCached(project: Project, id: string): { key: string; summary: WorkSummary } | undefined {
  const schema = z.object({ key: z.string(), summary: workSummarySchema });
  return readDisposable(readOrEmpty(summaryPath(project, id)), schema);
}

/** For a closed change whose log has grown. */
export function summariseClosed(project: Project, { ungated }: Settings, plan: Plan & { id: string }): WorkSummary {
  const { places, root } = project;
  const change = { ...plan, notes: "", markers: { approved: false, verified: false } };
  const work = summarise({ places, change, log: readWorkLog(logPath(project, "closed", plan.id)), root, ungated });
  return { ...work, flags: [...work.flags, ...ruleFlags(project, work)] };
}
