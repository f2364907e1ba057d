// A change's files with their texts, from its chains and the kept contents.
import { groupBy } from "../../protocol/group-by";
import { sameSide } from "../../protocol/work/chain";
import type { ChangedFile, FoundLines, WorkSelection } from "../../protocol/work/changed-file";
import { isOfTask, isOwn, type Entry } from "../../protocol/work/entries";
import { isBinary, linesOf, sameContent, type Content } from "../../protocol/work/merge";
import { countLines } from "../../protocol/work/patch";
import { withRenames } from "../../protocol/work/renames";
import { changedLines, isOwnHunk, standingHunks, without, type Choice } from "../../protocol/work/take-back";
import { MODE_MARK, type Weave } from "../../protocol/work/weave";
import type { Places } from "../projects/places";
import { weaveOf, type DiskChain } from "./chains";
import { readContent } from "./contents";
import { foundBeforeMove, lookupOf, type ChainLookup } from "./moved-lines";

type Sides = Omit<ChangedFile, "path" | "checkout" | "tasks" | "stamp">;

export function changedFiles(places: Places, chains: DiskChain[], selection: WorkSelection = {}): ChangedFile[] {
  const { paths } = selection;
  const wanted = paths && new Set(paths);
  const lookup = lookupOf(chains);
  const files = chains.flatMap((chain) =>
    (wanted?.has(chain.file) ?? true) ? (changeOf(places, chain, selection, lookup) ?? []) : [],
  );
  return withRenames(withoutCopies(files).sort((one, other) => (one.path < other.path ? -1 : 1)));
}

/** The paths under "Also changed". A file that only others have changed need not be read for that. */
export function othersOf(places: Places, chains: DiskChain[]): string[] {
  const isChanged = (chain: DiskChain): boolean =>
    chain.entries.every(isOutside)
      ? !sameSide(chain.entries[0]?.before, chain.entries.at(-1)?.after)
      : changeOf(places, chain, { others: true }) !== undefined;
  return [...new Set(chains.filter(isChanged).map(({ file }) => file))].sort();
}

/** Undefined if the selected entries make no difference to the file. */
function changeOf(
  places: Places,
  chain: DiskChain,
  { task, since, others }: WorkSelection,
  lookup?: ChainLookup,
): ChangedFile | undefined {
  const isSubject = others ? isOutside : isOwn;
  const isSelected = (entry: Entry): boolean =>
    isSubject(entry) && isOfTask(entry, task) && (since === undefined || (entry.at ?? 0) > since);
  const { checkout, file: path, entries } = chain;
  const selected = entries.filter(isSelected);
  const [first, after] = [selected[0], entries.at(-1)?.after];
  const hasOneWriter = entries.every((entry) => isSubject(entry) || entry.origin === "undo");
  // A file that is as it began has no part in any task, though one task may have put back what another wrote.
  if (!first || (sameSide(entries.find(isSubject)?.before, after) && hasOneWriter)) return;

  const woven = weaveOf(places, chain, { isSubject, since });
  const isChosen: Choice = ({ entry }) => isSelected(entry);
  const unknown = woven ? woven.unknown.filter(isSelected) : selected;
  const standing = woven ? standingHunks(woven, isChosen).map(({ entry }) => entry) : [];
  const isAllOthers = others && task === undefined && since === undefined;
  const shown = woven && ((isAllOthers && wholeDifference(places, chain, woven)) || sidesOf(woven, isChosen));
  if (!shown && (unknown.length === 0 || sameSide(first.before, after))) return undefined;

  const own = [...unknown, ...standing];
  const oversized = [first.before, after].some((side) => side?.omitted === "oversized");
  const sides = shown ?? withoutText(first.before, after, oversized ? "oversized" : "unrecorded");
  const moved = lookup && !others ? foundBeforeMove(places, chain, lookup) : new Map<string, string>();
  const found = woven && !sides.omitted ? foundLines(woven, isChosen, moved) : [];
  const marked = new Set(found.map(({ during }) => during));
  for (const during of new Set(own.flatMap((entry) => (entry.origin === "found" ? (entry.during ?? "") : [])))) {
    if (!marked.has(during)) found.push({ during, added: [], removed: [] });
  }
  return {
    ...{ path, checkout, ...sides, found },
    tasks: [...new Set(own.flatMap(({ tasks }) => tasks))].sort(),
    stamp: [first.before, after].map((side) => `${side?.hash}.${side?.mode}`).join(),
    kept: sides.kept && unknown.length === 0,
    unplanned: own.some((entry) => entry.unplanned) || undefined,
  };
}

function isOutside({ origin }: Entry): boolean {
  return origin === "outside";
}

function sidesOf(woven: Weave, isChosen: Choice): Sides | undefined {
  const sides = compareContents(without(woven, isChosen), woven.now);
  // The file is the selected entries' own even where others have added lines to it.
  const [mode] = woven.lines.filter(({ text, alive }) => alive && text.startsWith(MODE_MARK));
  const isMade = mode?.added && isChosen(mode.added) && woven.start === null;
  return sides && isMade ? { ...sides, status: "added" } : sides;
}

/**
 * From the file's start to the disk, if a line of that start is gone that neither the agent's diff nor the others' would
 * remove. That is so where one side took the line away, and the other brought it back and then replaced it.
 */
function wholeDifference(places: Places, chain: DiskChain, others: Weave): Sides | undefined {
  const { entries } = chain;
  if (!entries.some(isOwn) || entries.some(({ origin }) => origin === "upstream")) return undefined;
  const first = entries[0]?.before;
  const [start, own] = [first && readContent(places, first), weaveOf(places, chain)];
  if (!start || !own) return undefined;
  const wordsIn = (content: Content): string[] => linesOf(content?.bytes ?? "").map((line) => line.replace(/\s/g, ""));
  const earlier = [without(own, isOwnHunk), without(others, ({ entry }) => isOutside(entry))];
  const accounted = new Set(earlier.flatMap(wordsIn));
  return wordsIn(start).every((line) => accounted.has(line)) ? undefined : compareContents(start, others.now);
}

/** `moved` has the lines that were found under an earlier name of the file. */
function foundLines(woven: Weave, isChosen: Choice, moved: Map<string, string>): FoundLines[] {
  const { before, after } = changedLines(woven, isChosen);
  const texts = moved.size > 0 ? linesOf(woven.now?.bytes ?? "") : [];
  const [removed, added] = [before, after].map((hunks) =>
    groupBy(hunks.keys(), (number) => {
      const entry = hunks.get(number)?.entry;
      if (entry?.origin === "found") return entry.during ?? "";
      return hunks === after ? moved.get(texts[number - 1] ?? "") : undefined;
    }),
  );
  const commands = new Set([...(added?.keys() ?? []), ...(removed?.keys() ?? [])]);
  return [...commands].map((during) => ({
    during,
    added: added?.get(during) ?? [],
    removed: removed?.get(during) ?? [],
  }));
}

/** Whether a stash, a rewind or a switch of branch has taken some of the agent's lines out of the file. */
export function lacksWork(places: Places, chain: DiskChain): boolean {
  const first = chain.entries.findIndex(isOwn);
  const since = first < 0 ? [] : chain.entries.slice(first);
  const woven = since.some(isNotOurs) ? weaveOf(places, chain) : undefined;
  if (!woven) return false;
  const taken = woven.lines.filter(({ alive, added, removed, toggled }) => {
    const writer = alive ? removed : added;
    const wasThere = !(alive && added && isOwnHunk(added));
    return wasThere && writer && isOwnHunk(writer) && toggled && isNotOurs(toggled.entry);
  });
  // An edit by hand leads to a content that is new.
  const goesBack = ({ origin, after }: Entry): boolean =>
    origin === "upstream" || since.some((entry) => isOwn(entry) && sameSide(entry.before, after));
  const writing = new Set(woven.lines.map(({ alive, added }) => (alive ? added : undefined)));
  const takers = new Set(taken.flatMap(({ toggled }) => (toggled && !writing.has(toggled) ? toggled.entry : [])));
  return [...takers].some(goesBack);
}

function isNotOurs({ origin }: Entry): boolean {
  return origin === "outside" || origin === "upstream";
}

/** Undefined if the two are the same. */
export function compareContents(before: Content, after: Content): Sides | undefined {
  if (sameContent(before, after)) return undefined;
  if (isBinary(before) || isBinary(after)) return withoutText(before, after, "binary");
  const [earlier = "", later = ""] = [before, after].map((side) => Buffer.from(side?.bytes ?? "", "latin1").toString());
  const counts = countLines(before?.bytes ?? "", after?.bytes ?? "");
  return { ...withoutText(before, after, undefined), before: earlier, after: later, ...counts };
}

export function withoutText(
  before: { mode: string } | null | undefined,
  after: { mode: string } | null | undefined,
  omitted: ChangedFile["omitted"],
): Sides {
  const status = before === null ? "added" : after === null ? "deleted" : "modified";
  return {
    ...{ status, omitted, before: "", after: "", added: 0, removed: 0, found: [] },
    kept: omitted === undefined || omitted === "binary",
    modeBefore: before?.mode,
    modeAfter: after?.mode,
  };
}

/** The same edit, made in two checkouts, is listed once. */
function withoutCopies(files: ChangedFile[]): ChangedFile[] {
  return [...new Map(files.map((file) => [`${file.path} ${file.stamp}`, file])).values()];
}
