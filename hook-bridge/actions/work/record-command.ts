// What a command wrote: the files that it visibly names, and those that a comparison of the checkout finds.
import { join } from "node:path";
import { isListed, isLitter } from "../../protocol/plan/scope";
import { judgeCode, type GateState } from "../../protocol/rules/gate";
import { isOverQuickLimit, leaveIn } from "../../protocol/rules/leave";
import type { StagedChange } from "../../protocol/rules/phase";
import { sameVersion, type LogEntry, type Survey, type Version } from "../../protocol/schemas/work";
import type { CommandEnd } from "../../protocol/shell/command-end";
import { sizeOfWork } from "../../protocol/work/flags/large-hotfix";
import { runtime } from "../../runtime/runtime";
import { pausedUntil, readGateState } from "../../store/changes/changes";
import { sizeAfter } from "../../store/changes/work-reading";
import { ifWritable, PLATFORM } from "../../store/files/disk";
import type { Places } from "../../store/projects/places";
import { projectNamed, siteOfPath, type Project, type Site } from "../../store/projects/project";
import { readRegistry } from "../../store/projects/registry";
import { readSettings } from "../../store/projects/settings";
import { readSession } from "../../store/sessions/sessions";
import { wasWritten } from "../../store/work/differences";
import {
  callsOpenSince,
  earlierReading,
  readOpenCall,
  RUNNING_PACE,
  type Comparison,
  type IntendedWrite,
  type OpenCall,
} from "../../store/work/open-calls";
import { surveyOf } from "../../store/work/survey";
import { loggedSince, logHasFile, logsSince, readWorkLog } from "../../store/work/work-log";
import { writtenBetween, type Difference } from "../../store/work/written";
import { intendWrite, isCode } from "./intend";
import { recordWrites, writtenFrom, type Written } from "./record-writes";

/** Between the end of a command and the start of its hook. */
const HOOK_DELAY_MS = 2000;
/** How long another session's call may have been open and still be running. One that the person refused stays open. */
const LONGEST_CALL_MS = 10 * 60_000;
const LONGEST_PLAIN_WRITE_MS = 10_000;
const MANIFEST =
  /(?:[.-]lock(?:\.json|\.yaml|b)?|(?:^|\/)(?:package\.json|composer\.json|(?:pyproject|Cargo)\.toml|go\.(?:mod|sum)|(?:Gem|Pip)file))$/;

export interface CommandWork {
  written: Written[];
  /** Outside the plan's scope, and new to the record. */
  drift: string[];
  /** Code that a program changed while the gate was closed for it. */
  strays: { project: Project; change: string | undefined; file: string }[];
}

/** It can be called again for the same call: what is on record by then is not recorded twice. */
export function recordCommand(
  places: Places,
  open: OpenCall,
  { durationMs = Infinity, background }: CommandEnd,
): CommandWork {
  // The duration leaves out a permission prompt, during which the person may have been editing.
  const started = Math.max(open.at, Date.now() - runtime().uptime() - durationMs - HOOK_DELAY_MS);
  const registry = readRegistry(places);
  const work: CommandWork = { written: [], drift: [], strays: [] };

  for (const noted of open.writes) {
    const { intended } = noted;
    if (background) work.written.push({ intended, before: undefined, after: undefined });
    else if (wasWritten(join(intended.checkout, intended.file), started)) {
      const logged = loggedSince(projectNamed(places, registry, intended.project), intended.checkout, open.at);
      work.written.push(
        ...unlessLogged([{ ...writtenFrom(places, intended, earlierReading(noted)), file: intended.file }], logged),
      );
    }
  }
  for (const [checkout, then] of Object.entries(open.compared?.surveys ?? {})) {
    const site = siteOfPath(places, checkout, checkout);
    if (site && open.compared) findWrites({ ...site, checkout }, open, open.compared, { then, started }, work);
  }
  const drift = recordWrites(places, open.session, work.written);
  return { ...work, drift, strays: [...work.strays, ...beyondQuickFix(places, open.session, work.written)] };
}

/** For `pace` itself, which in `node build.js && pace verify` runs before any hook has seen what was written. */
export function recordRunningCommand(places: Places, session: string | undefined): void {
  const open = session === undefined ? undefined : readOpenCall(places, session, RUNNING_PACE);
  if (open) ifWritable(() => recordCommand(places, open, { durationMs: undefined, background: false }));
}

function findWrites(
  site: Site,
  open: OpenCall,
  { routine, opaque, teammate }: Comparison,
  { then, started }: { then: Survey; started: number },
  work: CommandWork,
): void {
  const { project, checkout } = site;
  const { places } = project;
  const now = surveyOf(places, checkout, () =>
    Object.keys(then.files).filter((file) => !then.files[file]?.version?.omitted),
  );
  const restores = routine.includes("restore");
  const named = new Set(
    work.written.flatMap(({ intended }) => (intended.checkout === checkout ? [intended.file] : [])),
  );
  const differences = writtenBetween(places, checkout, [then, now], {
    started,
    restores,
    follows: (file) =>
      restores && logsSince(project, 0).some(({ folder, path }) => folder !== "closed" && logHasFile(path, file)),
  }).filter(({ file }) => !named.has(file));
  if (differences.length === 0) return;

  const settings = readSettings(places);
  const gateState = readGateState(project, settings, readSession(places, open.session));
  const others = callsOpenSince(places, then.at - LONGEST_CALL_MS).filter(
    ({ session, at, compared }) => session !== open.session && (compared ?? at > Date.now() - LONGEST_PLAIN_WRITE_MS),
  );
  const found = unlessLogged(differences, loggedSince(project, checkout, then.at)).filter(
    ({ file }) => !others.some((other) => isTheirs(other, gateState, checkout, file)),
  );

  // What a stash brings back cannot be told from a program's writes.
  const onlyGit = !(opaque || routine.includes("install")) || routine.includes("unstash");
  for (const difference of found) {
    const { file, before, after, mayBeGits } = difference;
    const intended = intendWrite({ site, gateState, settings, session: open.session, teammate }, file, true);
    if (restores && (onlyGit || mayBeGits)) {
      if (intended) work.written.push(...putBack(intended, difference, [then, now], routine.includes("merge")));
      continue;
    }
    if (intended) work.written.push({ intended, before, after, unseen: true });

    const installed = routine.includes("install") && (!opaque || MANIFEST.test(file));
    const allowed = intended !== undefined && judgeCode(gateState, file, teammate).open;
    if (!allowed && !installed && isCode(settings, file) && !isLitter(file)) {
      work.strays.push({ project, change: gateState.bound?.change.id, file });
    }
  }
}

/** Starts each from what was last logged for its file, and drops those that this leaves empty, and the checks' outputs. */
function unlessLogged<Each extends Pick<Written, "before" | "after"> & { file: string }>(
  writes: Each[],
  logged: LogEntry[],
): Each[] {
  const latest = new Map(logged.map(({ file, after }) => [file, after]));
  const outputs = new Set(logged.flatMap((entry) => entry.outputs ?? []));
  return writes
    .map((write) => (latest.get(write.file) === undefined ? write : { ...write, before: latest.get(write.file) }))
    .filter(
      ({ file, before, after = null }) => !outputs.has(file) && (before === undefined || !sameVersion(before, after)),
    );
}

/** Another session's call is under way, and names the file, or may write what only its plan lists. */
function isTheirs(
  { writes, compared }: OpenCall,
  { changes, bound }: GateState,
  checkout: string,
  file: string,
): boolean {
  if (writes.some(({ intended }) => intended.checkout === checkout && intended.file === file)) return true;
  const theirs = compared?.surveys[checkout] && changes.find(({ change }) => change.id === compared.change);
  const lists = (state: StagedChange | undefined): boolean => isListed(state?.change.scope ?? [], file, PLATFORM);
  return lists(theirs) && !lists(bound);
}

/**
 * What git brings in is not the agent's work. But `git restore` or `git stash` on the change's own files takes work
 * away or brings it back, and the record follows that. A switch to other commits leaves the work where it was committed.
 */
function putBack(
  intended: IntendedWrite,
  { before, after }: Difference,
  [then, now]: [Survey, Survey],
  merges: boolean,
): Written[] {
  const { log, checkout, file } = intended;
  const own = readWorkLog(log).filter((write) => write.checkout === checkout && write.file === file);
  const isAfter = (version: Version | undefined): boolean => version !== undefined && sameVersion(version, after);
  const last = own.at(-1);
  if (!last || isAfter(last.after)) return [];
  if (then.head === now.head && !merges) return [{ intended, before, after, unseen: true }];
  const isKnown = own.some((write) => isAfter(write.before) || isAfter(write.after));
  return isKnown && then.branch === now.branch ? [{ intended, before: last.after, after, unseen: true }] : [];
}

/** What a program wrote, if that has taken a quick fix over its limit. */
function beyondQuickFix(places: Places, session: string, written: Written[]): CommandWork["strays"] {
  const unplanned = written.filter(({ intended }) => intended.change === undefined && intended.counts);
  const { log, project: name } = unplanned[0]?.intended ?? {};
  if (!log || !name || leaveIn(readSession(places, session), name, Date.now())?.kind !== "quick") return [];
  const project = projectNamed(places, readRegistry(places), name);
  const isOver =
    pausedUntil(project) === undefined && isOverQuickLimit(sizeOfWork(sizeAfter(places, readWorkLog(log), [])));
  return isOver ? unplanned.map(({ intended: { file } }) => ({ project, change: undefined, file })) : [];
}
