// A revision replaces a whole plan, and its author may never have read what a person typed into it.
import { diff3MergeRegions, diffIndices } from "node-diff3";
import { groupBy } from "../group-by";
import { fenced } from "../markdown/inert";
import { scanLive } from "../markdown/lines";
import { applySplices, insertBlock } from "../markdown/splice";
import { unformattedLine } from "../markdown/unformatted";
import type { Plan } from "../plan/change";
import { sameList } from "../plan/meaning";
import type { UndoneEdits } from "../plan/undone-edits";
import type { PlanFiles } from "./revision";
import { ARCHIVE_LINE } from "./section-edits";
import { statementsInFiles, statementsInPlan, type Statement } from "./statements";

/** As the agent wrote it, as the person has left it, and as the revision would make it. */
type Versions<Item> = [base: Item, present: Item, next: Item];

/** `agent` is what the agent wrote before: its plan, and its reasons for blocking or skipping tasks. */
export function undoneEdits(
  id: string,
  agent: { plan: Plan | undefined; reasons: string[] },
  before: PlanFiles,
  after: PlanFiles,
): UndoneEdits {
  const reasons = new Set(agent.reasons.map((reason) => unformattedLine(reason)));
  const inFiles = (files: PlanFiles): Statement[] =>
    statementsInFiles(id, files).filter(
      ({ words, line }, index, all) => !(all[index - 1]?.line === line && reasons.has(words)),
    );
  const [base, present, next] = [agent.plan ? statementsInPlan(agent.plan) : [], inFiles(before), inFiles(after)];
  const places = byPlace([base, present, next]).map(undoneAt);
  const quoted = (statements: Statement[], kind: keyof UndoneEdits): string[] => {
    const undone = new Set(places.flatMap((place) => place[kind]));
    return [...new Map(statements.filter((each) => undone.has(each)).map((each) => [each.line, each.quoted])).values()];
  };
  return { dropped: quoted(present, "dropped"), restored: quoted(base, "restored"), moved: quoted(present, "moved") };
}

/** Keeps lines at the end of the file, below ARCHIVE, where they are no part of any plan. */
export function keepReplaced(text: string, title: string, lines: string[]): string {
  if (lines.length === 0) return text;
  const block = `${scanLive(text).archive ? "" : `${ARCHIVE_LINE}\n`}### ${title}\n\n${fenced("text", lines)}\n`;
  return applySplices(text, insertBlock(text, text.length, block));
}

/** A task may go on under another ID, so all tasks that come or go with the revision count as one place. */
function byPlace([base, present, next]: Versions<Statement[]>): Versions<Statement[]>[] {
  const [now, then] = [new Set(present.map(({ place }) => place)), new Set(next.map(({ place }) => place))];
  const grouped = (statements: Statement[]): Map<string, Statement[]> =>
    groupBy(
      statements.toSorted((one, other) => one.place.localeCompare(other.place)),
      ({ place, isInTask }) => (isInTask && !(now.has(place) && then.has(place)) ? "" : place),
    );
  const [bases, presents, nexts] = [grouped(base), grouped(present), grouped(next)];
  return [...new Set([...bases.keys(), ...presents.keys()])].map((place) => [
    bases.get(place) ?? [],
    presents.get(place) ?? [],
    nexts.get(place) ?? [],
  ]);
}

/** Equal lines can be paired in several ways, so where the person changed how many there are, their number decides. */
function undoneAt([base, present, next]: Versions<Statement[]>): Record<keyof UndoneEdits, Statement[]> {
  const alike = (statements: Statement[]): Map<string, Statement[]> => groupBy(statements, ({ words }) => words);
  const [bases, presents, nexts] = [alike(base), alike(present), alike(next)];
  const count = (among: Map<string, Statement[]>, words: string): number => among.get(words)?.length ?? 0;
  const lasting = (statements: Statement[]): string[] =>
    statements.flatMap(({ words }) =>
      nexts.has(words) && count(bases, words) === count(presents, words) ? words : [],
    );
  return {
    dropped: [...presents].flatMap(([words, all]) => all.slice(Math.max(count(bases, words), count(nexts, words)))),
    restored: [...bases].flatMap(([words, all]) => all.slice(count(presents, words), count(nexts, words))),
    moved: movedBack([lasting(base), lasting(present), lasting(next)]).flatMap(
      (words) => presents.get(words)?.[0] ?? [],
    ),
  };
}

/** The lines that a three-way merge would put where the person moved them, and that the revision has elsewhere. */
function movedBack([base, present, next]: Versions<string[]>): string[] {
  const added = (earlier: string[], later: string[]): string[] =>
    diffIndices(earlier, later).flatMap(({ buffer2Content }) => buffer2Content);
  const agree = (one: string[], other: string[]): boolean =>
    added(one, other).length === 0 || added(other, one).length === 0;
  if (sameList(base, present) || agree(present, next)) return [];
  return diff3MergeRegions(present, base, next).flatMap((region) => {
    if (region.stable) return region.buffer === "a" ? region.bufferContent : [];
    return sameList(region.aContent, region.bContent) ? [] : added(region.oContent, region.aContent);
  });
}
