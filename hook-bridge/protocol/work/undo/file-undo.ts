// What an undo does to one file.
import { sameSide } from "../chain";
import { isOfTask, isOwn, type Entry } from "../entries";
import { sameContent, type Content } from "../merge";
import { standingHunks, takeBack, type Choice, type TakenBack } from "../take-back";
import type { Weave } from "../weave";
import type { History } from "./histories";
import { takeBackHunk } from "./hunk";
import type { UndoTarget } from "./preview";

export interface FileUndo {
  /** Undefined if its content stays. */
  edit?: { base: Content; result: Content; takesBack: Entry[] };
  moveTo?: string;
  conflict: boolean;
  /** Some of what is asked for cannot be taken back, since what was before it is not known. */
  unkept: boolean;
  /** The entries that go. */
  taken: Entry[];
  /** The found entries that go if the person says so. */
  found: Entry[];
}

/** `touched` has the entries that go, and also those that no longer make a difference or cannot go. */
type Outcome = Omit<FileUndo, "found"> & { touched: Entry[] };
type Test = (entry: Entry) => boolean;

export function isTargeted({ task, hunk }: UndoTarget, entry: Pick<Entry, "origin" | "tasks" | "at">): boolean {
  return isOwn(entry) && isOfTask(entry, task) && (hunk?.since === undefined || (entry.at ?? 0) > hunk.since);
}

/** `woven` is undefined if the file's content is not kept. Only those entries go that are named or `isAgreed`. */
export function undoOfFile(history: History, woven: Weave | undefined, target: UndoTarget, isAgreed: Test): FileUndo {
  const mayGo: Test = (entry) => entry.origin === "named" || (entry.origin === "found" && isAgreed(entry));
  const outcome = takingBack(history, woven, target, mayGo);
  if (!history.entries.some(({ origin }) => origin === "found")) return { ...outcome, found: [] };
  const named = takingBack(history, woven, target, ({ origin }) => origin === "named");
  const all = takingBack(history, woven, target, isOwn);
  return { ...outcome, found: isSame(named, all) ? [] : all.touched.filter(({ origin }) => origin === "found") };
}

function isSame(one: Outcome, other: Outcome): boolean {
  const factsOf = ({ conflict, unkept, moveTo, edit }: Outcome): string => [conflict, unkept, moveTo, !edit].join();
  return factsOf(one) === factsOf(other) && sameContent(one.edit?.result ?? null, other.edit?.result ?? null);
}

function takingBack({ entries, moves }: History, woven: Weave | undefined, target: UndoTarget, mayGo: Test): Outcome {
  const isChosen: Test = (entry) => isTargeted(target, entry) && mayGo(entry);
  const written = entries.filter((entry) => isChosen(entry) && !sameSide(entry.before, entry.after));
  const back = written.length > 0 && woven ? contentTakenBack(woven, target, isChosen, mayGo) : undefined;
  const isEdited = woven && back && !sameContent(woven.now, back.content);
  const gone = new Set(isEdited ? back.entries : []);
  const standing = woven ? standingHunks(woven, ({ entry }) => gone.has(entry)).map(({ entry }) => entry) : [];

  // A move goes with the later ones. If the person has moved the file on, it stays where they put it.
  const first = moves.findIndex(isChosen);
  const exists = (isEdited ? back.content : entries.at(-1)?.after) !== null;
  const moved = exists && first >= 0 && moves.slice(first).every(mayGo) ? moves.slice(first) : [];
  const origin = moved[0]?.movedFrom;
  const takesBack = target.hunk ? [] : entries.filter((entry) => isChosen(entry) || gone.has(entry));
  return {
    edit: isEdited ? { base: woven.now, result: back.content, takesBack } : undefined,
    moveTo: origin === "" ? undefined : origin,
    conflict: back?.conflict ?? false,
    unkept: origin === "" || (!back && !sameSide(written[0]?.before, entries.at(-1)?.after) && written.length > 0),
    taken: [...standing, ...(origin ? moved : [])],
    touched: [...(back ? gone : written), ...moved],
  };
}

function contentTakenBack(woven: Weave, target: UndoTarget, isChosen: Test, mayGo: Test): TakenBack | undefined {
  const ofHunks =
    (test: Test): Choice =>
    ({ entry }) =>
      test(entry);
  return target.hunk
    ? takeBackHunk(woven, ({ entry }) => isTargeted(target, entry), target.hunk, ofHunks(mayGo))
    : takeBack(woven, ofHunks(isChosen), ofHunks(mayGo));
}
