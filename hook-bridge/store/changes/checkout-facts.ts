// Holds a change's passes and its sign-off against the checkouts as they are now.
import { existsSync } from "node:fs";
import type { Change } from "../../protocol/plan/change";
import { isListed, isLitter, isProse } from "../../protocol/plan/scope";
import { hasPassed, type CheckoutFacts, type Excused } from "../../protocol/rules/evidence";
import { isWrite, sameVersion, type LoggedWrite, type Survey } from "../../protocol/schemas/work";
import { stretchesOf } from "../../protocol/work/net-change";
import { PLATFORM } from "../files/disk";
import type { Project } from "../projects/project";
import { isBookkeeping } from "../work/bookkeeping";
import { readFileNow, versionOf } from "../work/contents";
import { changedBetween, committedVersions } from "../work/differences";
import { matchesFingerprint } from "../work/fingerprint";
import { isStill, surveyOf, type FreshSurvey } from "../work/survey";
import { logPath, logsSince, readWorkLog } from "../work/work-log";
import { isMerged } from "./work-reading";

/** The change whose evidence is weighed. */
export interface Weighing {
  project: Project;
  change: Change;
  /** Read when first asked for: a log may have thousands of lines, and a checkout that is as it was needs none. */
  writes: () => LoggedWrite[];
}

export function checkoutFacts(weighing: Weighing, holders: string[]): CheckoutFacts {
  const { project, writes } = weighing;
  const surveys = new Map<string, FreshSurvey>();
  const writtenSince = (checkout: string, at: number): boolean =>
    writes().some((write) => write.checkout === checkout && (write.at ?? 0) > at);

  /** Undefined once the checkout has changed. One that was removed can change no more. */
  const holds = (checkout: string, then: Survey, outputs: string[] = []): Excused[] | undefined => {
    if (!existsSync(checkout)) return writtenSince(checkout, then.at) ? undefined : [];
    const now = surveys.get(checkout) ?? surveyFor(weighing, checkout);
    surveys.set(checkout, now);
    const edited = (file: string): boolean =>
      writes().some(
        (write) =>
          write.checkout === checkout && write.file === file && write.origin !== "found" && (write.at ?? 0) > then.at,
      );
    const changed = changesThatMatter(weighing, checkout, [then, now])?.filter(
      (file) => !outputs.includes(file) || edited(file),
    );
    return changed && excuse(weighing, checkout, [then, now], changed);
  };

  const existing = holders.filter((holder) => existsSync(holder));
  return {
    holders: existing,
    runHolds: (run) => {
      // A run in a worktree that is gone says nothing against the checkouts that remain.
      if (!existsSync(run.checkout) && !hasPassed(run) && run.waived === undefined) return undefined;
      if (run.content) return holds(run.checkout, run.content, run.outputs);
      return run.fingerprint && matchesFingerprint(run.fingerprint, run.at, writes()) ? [] : undefined;
    },
    signOffHolds: ({ at, contents, fingerprint = {} }) => {
      if (!contents) return matchesFingerprint(fingerprint, at, writes());
      const signed = Object.entries(contents).every(([checkout, then]) => holds(checkout, then) !== undefined);
      return signed && existing.every((holder) => holder in contents || !writtenSince(holder, at));
    },
    isMerged: (from, into) => existsSync(into) && isMerged(project.places, writes(), from, into),
  };
}

export function surveyFor(weighing: Weighing, checkout: string): FreshSurvey {
  return surveyOf(weighing.project.places, checkout, () => filesWritten(weighing, checkout));
}

function filesWritten({ writes }: Weighing, checkout: string): string[] {
  return writes().flatMap((write) => (write.checkout === checkout ? [write.file] : []));
}

/** Tracked files matter, and untracked ones that are in scope or that the change wrote. Prose matters only in scope. */
function changesThatMatter(weighing: Weighing, checkout: string, surveys: [Survey, FreshSurvey]): string[] | undefined {
  const {
    project,
    change: { scope },
  } = weighing;
  let written: Set<string> | undefined;
  const isOwn = (file: string): boolean => (written ??= new Set(filesWritten(weighing, checkout))).has(file);
  return changedBetween(checkout, surveys, (file, tracked) => {
    if (isLitter(file) || isBookkeeping(project, checkout, file)) return false;
    if (isListed(scope, file, PLATFORM)) return true;
    return isProse(file) ? scope.length === 0 && isOwn(file) : tracked || isOwn(file);
  });
}

/** Undefined unless each file is just what another change's writes have made of it since. */
function excuse(
  { project, change }: Weighing,
  checkout: string,
  [then, now]: [Survey, Survey],
  files: string[],
): Excused[] | undefined {
  if (files.length === 0) return [];
  const writes = logsSince(project, then.at)
    .flatMap(({ folder, name, path }) =>
      readWorkLog(path)
        .filter(isWrite)
        .map((write) => ({
          ...write,
          by: folder === "unplanned" || write.unplanned ? change.id : name,
        })),
    )
    .filter((write) => write.checkout === checkout && (write.at ?? 0) > then.at)
    .sort((one, other) => (one.at ?? 0) - (other.at ?? 0));

  if (!files.every((file) => writes.some((write) => write.file === file && write.by !== change.id))) return undefined;

  const unlisted = files.filter((file) => !then.files[file]);
  const committed = committedVersions(checkout, then, unlisted, (path) => versionOf(readFileNow(path)));
  const excused: Excused[] = [];
  for (const file of files) {
    const own = writes.filter((write) => write.file === file);
    const [first, last] = [own[0], own.at(-1)];
    if (first?.before === undefined || last?.after === undefined || own.some(({ by }) => by === change.id))
      return undefined;
    const seen = then.files[file] ? then.files[file].version : committed.get(file);
    const unbroken = seen !== undefined && sameVersion(seen, first.before) && stretchesOf(own).length <= 1;
    if (!unbroken || !isStill(checkout, file, last.after, now)) return undefined;
    excused.push({ change: last.by, file });
  }
  return excused;
}

export function weighingOf(project: Project, change: Change): Weighing {
  let writes: LoggedWrite[] | undefined;
  return {
    project,
    change,
    writes: () => (writes ??= readWorkLog(logPath(project, "changes", change.id)).filter(isWrite)),
  };
}
