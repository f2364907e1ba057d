// Works out an undo against the files as they are now. It writes nothing.
import { baseName } from "../../../protocol/paths";
import type { Task } from "../../../protocol/plan/change";
import type { LogEntry } from "../../../protocol/schemas/work";
import { chainsOf, type Chain } from "../../../protocol/work/chain";
import { entriesOf, ignoredMovesOf, isOwn, type Entry } from "../../../protocol/work/entries";
import { isTargeted, undoOfFile, type FileUndo } from "../../../protocol/work/undo/file-undo";
import { historiesOf, type History } from "../../../protocol/work/undo/histories";
import { foundKey, type FoundWrite, type UndoPreview, type UndoTarget } from "../../../protocol/work/undo/preview";
import { withoutSwaps } from "../../../protocol/work/undo/swaps";
import type { Project } from "../../projects/project";
import { toDisk, weaveOf } from "../chains";
import { folderOf, rehearse, type Intent, type Step } from "./rehearsal";

/** `tasks` are those that the writes belong to. */
export type ReversalPlan = Omit<UndoPreview, "files" | "moves"> & { steps: Step[] };

type Planned = FileUndo & { history: History };

export function planUndo(project: Project, log: LogEntry[], tasks: Task[], target: UndoTarget): ReversalPlan {
  const agreed = target.found === "all" ? undefined : new Set(target.found?.map(foundKey));
  const isAgreed = (write: FoundWrite): boolean => agreed?.has(foundKey(write)) ?? true;
  const planned = historiesFor(project, chainsOf(entriesOf(log, tasks)), target).map((history): Planned => {
    const folder = target.hunk ? undefined : folderOf(project, history.checkout);
    const woven = weaveOf(project.places, { ...history, folder }, { since: target.hunk?.since });
    return { history, ...undoOfFile(history, woven, target, (entry) => isAgreed(foundIn(history, entry))) };
  });
  const spared = lastCopies(planned);
  const going = planned.filter((each) => !each.conflict && !spared.has(each) && (each.edit ?? each.moveTo));

  const ignored = (target.paths ? [] : ignoredMovesOf(log, tasks))
    .filter((move) => isTargeted(target, move))
    .map((move) => ({ ...move, write: foundIn({ ...move, file: move.to }, move) }))
    .reverse();
  const intentsOf = (moves: typeof ignored): Intent[] =>
    moves.map(({ checkout, from, to }) => ({ checkout, file: to, moveTo: from, ignored: true }));
  const { steps, blocked } = rehearse(project, [
    ...withoutSwaps(
      going.toReversed().map(({ history: { checkout, file }, edit, moveTo }) => ({ checkout, file, edit, moveTo })),
    ),
    ...intentsOf(ignored.filter(({ origin, write }) => origin === "named" || isAgreed(write))),
  ]);

  const stillMoved = new Set(rehearse(project, intentsOf(ignored)).steps.map(({ file }) => file));
  const found = [
    ...planned.flatMap(({ history, found: entries }) => entries.map((entry) => foundIn(history, entry))),
    ...ignored.flatMap(({ origin, to, write }) => (origin === "found" && stillMoved.has(to) ? write : [])),
  ];
  const filesOf = (some: Planned[]): string[] => some.map(({ history }) => history.file);
  return {
    steps,
    conflicts: sorted([
      ...filesOf(planned.filter(({ conflict }) => conflict)),
      ...blocked.flatMap(({ file, ignored: isIgnored }) => (isIgnored ? [] : file)),
    ]),
    unkept: sorted(filesOf(planned.filter((each) => each.unkept || spared.has(each)))),
    unmoved: sorted(blocked.flatMap(({ file, ignored: isIgnored }) => (isIgnored ? file : []))),
    found: [...new Map(found.map((write) => [foundKey(write), write])).values()].sort((one, other) =>
      one.path < other.path ? -1 : 1,
    ),
    tasks: sorted(going.flatMap(({ taken }) => taken.flatMap((entry) => entry.tasks))),
  };
}

/** A hunk's lines are numbered as in the file's own diff, which ends where its log does. */
function historiesFor(project: Project, chains: Chain[], { paths, checkout, hunk }: UndoTarget): History[] {
  const inCheckout = chains.filter((chain) => checkout === undefined || chain.checkout === checkout);
  const histories = hunk
    ? inCheckout.map((chain) => ({ ...chain, moves: [] }))
    : historiesOf(inCheckout.map((chain) => toDisk(chain, folderOf(project, chain.checkout))));
  return histories.filter(
    ({ entries }) => entries.some(isOwn) && (paths === undefined || entries.some(({ file }) => paths.includes(file))),
  );
}

/** Files that came in the step in which one of their name went for good. Such a copy may be all that is left of it. */
function lastCopies(planned: Planned[]): Set<Planned> {
  const keysOf = ({ history }: Planned, side: "before" | "after"): string[] =>
    history.entries.filter((entry) => entry[side] === null).map(({ at, file }) => `${at} ${baseName(file)}`);
  const lost = new Set(planned.filter(({ unkept }) => unkept).flatMap((each) => keysOf(each, "after")));
  return new Set(
    planned.filter((each) => each.edit?.result === null && keysOf(each, "before").some((key) => lost.has(key))),
  );
}

function foundIn({ checkout, file }: Omit<Chain, "entries">, { during = "" }: Pick<Entry, "during">): FoundWrite {
  return { checkout, path: file, during };
}

function sorted(names: string[]): string[] {
  return [...new Set(names)].sort();
}
