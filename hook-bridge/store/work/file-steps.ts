// All that has happened to a checkout's files since the record last looked, step by step.
import { join } from "node:path";
import { groupBy } from "../../protocol/group-by";
import { sameVersion, type Version } from "../../protocol/schemas/work";
import type { Routine } from "../../protocol/shell/effects";
import { sameSide } from "../../protocol/work/chain";
import type { Places } from "../projects/places";
import { filesBetween } from "../repository/commits";
import { upstreamMoves, type GitMove } from "../repository/git-moves";
import { keep, readFileNow, SUBMODULE_MODE } from "./contents";
import { areComparable, filesOfSubmodule, mayDiffer } from "./differences";
import { earlierVersions } from "./earlier";
import { alongMoves, movesByFile, type FileMove, type Step } from "./git-steps";
import type { Known, NotedEdit } from "./known";
import { isStill, type FreshSurvey } from "./survey";

/** One with an `edit` is in that edit's log already. */
export type FileStep = Step & { file: string; edit?: NotedEdit; movedFrom?: string };

export interface Interval {
  then: Known;
  now: FreshSurvey;
  edits: NotedEdit[];
  stashes: GitMove[];
  /** What git does in the commands that were running. */
  routine: Routine[];
  isWork: (file: string) => boolean;
  /** Whether a log has the file, and so needs the contents that came with other commits. */
  isFollowed: (file: string) => boolean;
}

/** `upstream` are the files that only came with other commits. Their contents are not read. */
export function fileSteps(places: Places, interval: Interval): { steps: FileStep[]; upstream: string[] } {
  const { then, now, edits, routine, isWork, isFollowed } = interval;
  const commits = routine.includes("commit");
  const { checkout } = now;
  const isComparable = areComparable(checkout, then, now);
  const pulls = isComparable ? upstreamMoves(checkout, then, now, commits && !routine.includes("restore")) : [];
  const moves = [...pulls, ...interval.stashes];
  const editsOf = groupBy(edits, ({ file }) => file);

  const moved = isComparable ? filesBetween(checkout, then.head, now.head) : [];
  const fresh = moves.flatMap(({ from, to, isFresh }) => (isFresh ? filesBetween(checkout, from, to) : []));
  const inSubmodules = new Set<string>();
  const candidates = [...mayDiffer(then, now, moved), ...fresh, ...editsOf.keys()].flatMap((file) => {
    const inner = filesOfSubmodule(checkout, then, file);
    for (const each of inner ?? []) inSubmodules.add(each);
    return inner ?? file;
  });

  // Between the moves lie the commits that were made here.
  const starts = [then.head, ...pulls.map(({ to }) => to)];
  const committed = new Set(
    pulls.length === 0
      ? moved
      : starts.flatMap((start, index) => filesBetween(checkout, start, pulls[index] ? pulls[index].from : now.head)),
  );
  const [wasMoved, wasFresh, unvouched] = [new Set(moved), new Set(fresh), new Set(now.unvouched.files)];
  const isOnlyUpstream = (file: string): boolean =>
    !then.files[file] &&
    !now.files[file] &&
    !wasFresh.has(file) &&
    (inSubmodules.has(file) ? !commits : wasMoved.has(file) && !committed.has(file)) &&
    !editsOf.has(file) &&
    !isFollowed(file);
  const isUnchanged = (file: string): boolean => {
    const earlier = then.files[file];
    if (editsOf.has(file) || wasFresh.has(file)) return false;
    if (earlier) return isStill(checkout, file, earlier.version, now);
    return now.files[file]?.clean === true && !wasMoved.has(file) && !unvouched.has(file);
  };
  const touched = [...new Set(candidates)].filter((file) => isWork(file) && !isUnchanged(file));
  const files = touched.filter((file) => !isOnlyUpstream(file));

  const later = new Map(
    files.map((file) => {
      const seen = now.files[file];
      return [file, seen ? seen.version : keep(places, readFileNow(join(checkout, file)))];
    }),
  );
  const earlier = earlierVersions(places, [then, now], later, isComparable ? wasMoved : undefined);
  const fileMoves = movesByFile(places, checkout, moves, files);
  const steps = files.flatMap((file) => {
    const [before, after = null] = [earlier.get(file), later.get(file)];
    if ([before, after].some((side) => side?.mode === SUBMODULE_MODE)) return [];
    const own = stepsOfFile(places, { before, after }, editsOf.get(file) ?? [], fileMoves.get(file) ?? []);
    return own.map((step) => ({ ...step, file }));
  });
  return { steps, upstream: touched.filter(isOnlyUpstream) };
}

/** The logged edits, and what lies before, between and after them. */
function stepsOfFile(
  places: Places,
  { before, after }: { before: Version | undefined; after: Version },
  noted: NotedEdit[],
  moves: FileMove[],
): Omit<FileStep, "file">[] {
  // An edit that ended in what was known had been made by the time of that survey.
  const edits = noted.slice(noted.findLastIndex((edit) => sameSide(edit.after, before)) + 1);
  const start = before === undefined ? edits[0]?.before : before;
  const gaps = [start, ...edits.map((edit) => edit.after)].map((from, index) => {
    const edit = edits[index];
    return { before: from, after: edit ? edit.before : after };
  });
  const isOpen = (gap: Step): boolean =>
    gap.after !== undefined && (gap.before === undefined || !sameVersion(gap.before, gap.after));
  // Git's moves belong in the gap that they account for, or else in the first that there is.
  const open = gaps.filter(isOpen);
  const moved =
    (open.length > 1 && open.find((gap) => alongMoves(places, gap, moves).every(({ git }) => git))) ||
    (open[0] ?? gaps.at(-1));
  return gaps.flatMap((gap, index) => {
    const edit = edits[index];
    const steps = gap === moved ? alongMoves(places, gap, moves) : [gap].filter(isOpen);
    return edit ? [...steps, { before: edit.before, after: edit.after, edit }] : steps;
  });
}
