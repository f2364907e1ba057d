// Compares a checkout with what the record last knew of it. Every difference becomes an entry.
import { existsSync } from "node:fs";
import { isLitter } from "../../protocol/plan/scope";
import { allowsCode, belongsTo } from "../../protocol/rules/gate";
import type { StagedChange } from "../../protocol/rules/phase";
import { listOf } from "../../protocol/words";
import { readGateState } from "../../store/changes/changes";
import { log } from "../../store/projects/log";
import type { Site } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { stashMoves } from "../../store/repository/git-moves";
import { isBookkeeping } from "../../store/work/bookkeeping";
import { closeCall, isForgotten, openCalls, openedAt, type IntendedWrite, type OpenCall } from "../../store/work/calls";
import { fileSteps } from "../../store/work/file-steps";
import { readEdits, readKnown, saveKnown, type Known, type NotedEdit } from "../../store/work/known";
import { ignoredMoves, withMoves } from "../../store/work/moved-files";
import { surveyAfter, type FreshSurvey } from "../../store/work/survey";
import { withData } from "../../store/work/untracked";
import { appendWorkLog, loggedFiles, logPath, sessionLogs } from "../../store/work/work-log";
import { intendWrite } from "./intend";
import { callFields, logSteps } from "./log-steps";
import { withOrigins } from "./origins";
import { newDrift, noteWork } from "./record-edits";
import { callsIn, filesIn, likeliestWriter, writerOf } from "./writers";

export interface Occasion {
  /** The session whose hook or command this is. */
  session?: string;
  /** A call that is known to have got past its permission prompt. */
  running?: OpenCall;
  /** The disk's times between which it waited at that prompt. */
  prompt?: [number, number];
  /** Files that a call is about to write, by their paths. */
  wanted?: string[];
}

/** What was recorded as the work of the occasion's session. */
export interface Recorded {
  written: IntendedWrite[];
  /** Outside the plan's scope, and new to the record. */
  drift: string[];
  /** Code that a program changed while the gate was closed for it. */
  breaches: string[];
}

const NOTHING_RECORDED: Recorded = { written: [], drift: [], breaches: [] };

/** It takes no lock. Where two run at once, a step is logged twice, which a chain allows for. */
export function compareCheckout(site: Site, occasion: Occasion = {}): Recorded {
  const { project, checkout } = site;
  const { places } = project;
  const then = readKnown(places, checkout);
  const { edits, forget } = readEdits(places, checkout);
  // A call that has run may have reached more checkouts than were noted before it.
  const { running } = occasion;
  const open = openCalls(places).map((call) =>
    call.id === running?.id && call.session === running.session ? running : call,
  );
  const calls = callsIn(site, open);
  const wanted = [occasion.wanted ?? [], ...calls.map(({ command }) => command?.files ?? [])].flat();
  const edited = edits.map(({ file }) => file);
  const now = surveyAfter(places, checkout, then, [...filesIn(checkout, wanted), ...edited]);

  const isChanged = then !== undefined && (now.isNew || edits.length > 0);
  const recorded = isChanged ? record(site, toCompare(then, now), edits, calls, occasion) : NOTHING_RECORDED;
  if (now.isNew) saveKnown(places, now);
  forget();
  for (const call of calls.filter(isForgotten)) closeCall(places, call);
  return recorded;
}

/** Data that is as it was need not be gone through. */
function toCompare(then: Known, now: FreshSurvey): [Known, FreshSurvey] {
  return then.data === now.data ? [then, now] : [withData(then), withData(now)];
}

function record(
  site: Site,
  [then, now]: [Known, FreshSurvey],
  edits: NotedEdit[],
  calls: OpenCall[],
  { session, running, prompt }: Occasion,
): Recorded {
  const { project, checkout } = site;
  const { places } = project;
  const settings = readSettings(places);
  const { changes } = readGateState(project, settings);
  const logOf = ({ change }: StagedChange): string => logPath(project, "changes", change.id);
  const live = changes
    .filter((state) => (allowsCode(state) || state.record.receipt) && belongsTo(state, checkout))
    .map(logOf);
  const partial = [...changes.map(logOf), ...sessionLogs(project)].filter(
    (path) => !live.includes(path) && existsSync(path),
  );
  if (live.length + partial.length + calls.length === 0) return NOTHING_RECORDED;

  const { routine = [], stashes = {} } = running?.command ?? {};
  const earlierStashes = stashes[checkout];
  let followed: Set<string> | undefined;
  const { steps, upstream } = fileSteps(places, {
    ...{ then, now, edits },
    stashes: earlierStashes ? stashMoves(checkout, earlierStashes, routine.includes("unstash")) : [],
    routine: calls.flatMap(({ command }) => command?.routine ?? []),
    isWork: (file) => !isLitter(file) && !isBookkeeping(project, checkout, file),
    isFollowed: (file) =>
      (followed ??= new Set([...live, ...partial].flatMap((path) => [...loggedFiles(path, "any", checkout)]))).has(
        file,
      ),
  });
  const carried = ignoredMoves(then, now);
  if (steps.length + upstream.length + carried.length === 0) return NOTHING_RECORDED;

  const writers = calls.map((call) => writerOf(site, settings, call));
  const began = Math.max(0, ...calls.map((call) => (call.command ? openedAt(places, call) : 0)));
  const attributed = withOrigins(places, withMoves(places, steps, [then, now], began), [then, now], writers, {
    running,
    prompt,
  });
  const own = attributed.flatMap((step) => step.own ?? []);
  const written = own.flatMap(({ call, intended }) => (call.session === session ? intended : []));
  const drift = newDrift(written);
  logSteps(checkout, attributed, upstream, { live, partial });

  for (const move of carried) {
    const writer = likeliestWriter(writers, move.from, true);
    const origin = writer?.call.id === running?.id && writer?.names(move.from, true) ? "named" : "found";
    const intended = writer && intendWrite(writer, move.to, origin);
    if (!intended?.change || !writer) continue;
    appendWorkLog(intended.log, { checkout, origin, ignoredMove: move, ...callFields(writer.call) });
  }
  const breaches = own.filter(({ breach }) => breach);
  for (const { call, gateState } of writers) {
    const files = breaches.flatMap((each) => (each.call === call ? each.intended.file : [])).sort();
    if (files.length === 0) continue;
    const [message, change] = [breachText(files), gateState.bound?.change.id];
    log(places, project, { kind: "stray", message, change, session: call.session, files: files.slice(0, 50) });
  }
  if (session !== undefined) noteWork(places, session, written);
  return {
    written,
    drift,
    breaches: breaches.flatMap(({ call, intended }) => (call.session === session ? intended.file : [])),
  };
}

export function breachText(files: string[]): string {
  return `A command changed code while the gate was closed: ${listOf(files.toSorted(), 8)}.`;
}
