// Whether a closed change has reached the default branch. A squash leaves no commit of it, so its lines are looked for.
import { join } from "node:path";
import * as z from "zod/mini";
import type { BranchState, Filing } from "../../../protocol/schemas/filing";
import { fileOf, hasMost, marksInPatch, marksOf, type Mark } from "../../../protocol/work/lines/marks";
import { ifWritable, isFolder, readOrEmpty } from "../../files/disk";
import { readDisposable, writeDisposable } from "../../files/json-file";
import type { Project } from "../../projects/project";
import { isDefaultName, patchesSince, tipsIn, type Tip } from "../../repository/branches";
import { readFilings, writeFiling } from "./filings";
import { hashLine, keptLinesOf } from "./kept-lines";

/** What has not been looked for by then stays unknown until the next time. */
const PATIENCE_MS = 3000;
const MOST_FILES = 50;

/** The closings that were not found while the default branches were at these commits. */
const missesSchema = z.object({ tips: z.string(), closings: z.array(z.string()) });

export type Placed = Filing & BranchState;

/** `filings` come the latest first. A merge that is found is kept for good. */
export function withMerges(project: Project, filings: Filing[]): Placed[] {
  if (filings.every(({ merged }) => merged) || !isFolder(project.root)) return filings;
  const tips = tipsIn(project.root);
  const defaults = tips.filter(({ isDefault }) => isDefault);
  if (defaults.length === 0) return filings;

  const path = join(project.store, "unmerged.json");
  const key = defaults.map(({ commit }) => commit).join();
  const cached = readDisposable(readOrEmpty(path), missesSchema);
  const misses = new Set(cached?.tips === key ? cached.closings : []);
  const [known, until] = [misses.size, Date.now() + PATIENCE_MS];
  const laterMerges = new Map<string | undefined, Filing["merged"]>();

  const placed = filings.map((filing): Placed => {
    const { id, closedAt, branch } = filing;
    const closing = `${id}@${closedAt}`;
    const isOnDefault = defaults.some((tip) => tip.branch === branch);
    const isDue = !filing.merged && !misses.has(closing) && Date.now() < until;
    const found = isDue ? mergeOf(project, id, defaults) : undefined;
    if (found === null) misses.add(closing);
    // A later change of the branch may have rewritten its lines, and took it along.
    const along = misses.has(closing) && branch !== undefined && !isOnDefault ? laterMerges.get(branch) : undefined;
    const merged = filing.merged ?? found ?? along;
    if (merged) laterMerges.set(branch, merged);
    if (merged && !filing.merged) ifWritable(() => writeFiling(project, { ...filing, merged }));
    // A branch that is gone may have been merged with its lines rewritten.
    const unmerged = !merged && !isOnDefault && misses.has(closing) && tips.some((tip) => tip.branch === branch);
    return { ...filing, merged, unmerged };
  });
  if (misses.size > known) ifWritable(() => writeDisposable(path, { tips: key, closings: [...misses] }));
  return placed;
}

/** For one change, which may have been merged along with a later one of its branch. */
export function placeOf(project: Project, id: string): Placed | undefined {
  const all = readFilings(project);
  const own = all.find((filing) => filing.id === id);
  if (!own || own.merged) return own;
  const isShared = own.branch !== undefined && !isDefaultName(project.root, own.branch);
  const later = all.slice(0, all.indexOf(own)).filter(({ branch }) => isShared && branch === own.branch);
  return withMerges(project, [...later, own]).at(-1);
}

/** The marks of as many files as a command line takes, and those files. */
export function sampleOf(marks: Mark[]): { marks: Mark[]; files: string[] } {
  const files = [...new Set(marks.map(fileOf))].slice(0, MOST_FILES);
  return { marks: marks.filter((mark) => files.includes(fileOf(mark))), files };
}

/** Null if it is in no default branch, and undefined if that cannot be told. */
function mergeOf(project: Project, id: string, defaults: Tip[]): Filing["merged"] | null {
  const [kept, earlier] = keptLinesOf(project, id).toReversed();
  if (!kept) return undefined;
  const { marks, files } = sampleOf(marksOf(kept));
  // What it had when it was closed before may have been merged without the rest.
  const old = new Set(earlier && marksOf(earlier));
  const fresh = marks.filter((mark) => !old.has(mark));

  for (const [tip, into] of new Map(defaults.map(({ commit, branch }) => [commit, branch]))) {
    const patches = patchesSince(project.root, tip, kept.began, files);
    if (!patches) return undefined;
    const arrived = new Set<Mark>();
    for (const { commit, patch } of patches) {
      for (const mark of marksInPatch(patch, hashLine)) arrived.add(mark);
      const hasFresh = fresh.length === 0 || fresh.some((mark) => arrived.has(mark));
      if (hasFresh && hasMost(arrived, marks)) return { commit, into };
    }
  }
  return null;
}
