// Brings the record up to what is on disk, before anything is shown, checked, closed or undone.
import { existsSync, rmSync } from "node:fs";
import { groupBy } from "../../protocol/group-by";
import { isRefusal } from "../../protocol/refusal";
import { readGateState } from "../../store/changes/changes";
import { ifWritable } from "../../store/files/disk";
import { loadBoard } from "../../store/projects/artifacts";
import type { Places } from "../../store/projects/places";
import { isLinked, siteOfPath, type Project, type Site } from "../../store/projects/project";
import { holdRules } from "../../store/projects/rules";
import { readSettings } from "../../store/projects/settings";
import { readSession } from "../../store/sessions/sessions";
import { openCalls } from "../../store/work/calls";
import { isKnown } from "../../store/work/known";
import { appendWorkLog, logPath, readWorkLog } from "../../store/work/work-log";
import { compareCheckout } from "./compare";

/** With `session`, this is its `pace` command, which in `node build.js && pace verify` runs before the call has ended. */
export function catchUp(project: Project, session?: string): void {
  if (!isLinked(project)) return;
  const { places, root, foundIn = root } = project;
  const { changes } = readGateState(project, readSettings(places));
  if (changes.length === 0 && !isKnown(places, foundIn)) return;
  const own = session === undefined ? [] : openCalls(places).filter((call) => call.session === session);
  for (const standing of own.flatMap(({ command }) => (command?.submits && command.standing) || [])) {
    if (standing.project === project.name) ifWritable(() => holdRules(project, standing));
  }
  for (const site of sitesAt(places, [foundIn, ...changes.flatMap(({ checkouts }) => checkouts)])) {
    // In a sandbox nothing can be written, and the hook before the command has done this.
    ifWritable(() => compareCheckout(site, { session }));
  }
}

/** For an action that needs no look at the code: a person can still revoke or reject where git fails. */
export function catchUpIfAble(project: Project, session?: string): void {
  try {
    catchUp(project, session);
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
}

/** Those of the checkouts that still exist. */
export function sitesAt(places: Places, checkouts: string[]): Site[] {
  return [...new Set(checkouts)].flatMap((checkout) => {
    const site = existsSync(checkout) ? siteOfPath(places, checkout, checkout) : undefined;
    return site ? { ...site, checkout } : [];
  });
}

/** What the session wrote while the gate was closed joins its change, once it has one. */
export function adoptStrays(project: Project, session: string): void {
  const stray = logPath(project, "stray", session);
  const id = existsSync(stray) ? readSession(project.places, session).changes?.[project.name] : undefined;
  if (id === undefined || !loadBoard(project).changes.some((change) => change.id === id)) return;
  const log = logPath(project, "changes", id);
  const later = groupBy(readWorkLog(log), ({ checkout, file }) => `${checkout}/${file}`);
  const entries = readWorkLog(stray).map((entry) => {
    return { ...entry, precedes: later.get(`${entry.checkout}/${entry.file}`)?.[0]?.id };
  });
  appendWorkLog(log, ...entries);
  rmSync(stray);
}
