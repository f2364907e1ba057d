// The closed changes that belong to a checkout's branch.
import { join } from "node:path";
import { DAY_MS } from "../../../protocol/dates";
import type { ClosedChange } from "../../../protocol/schemas/closed-change";
import type { Filing } from "../../../protocol/schemas/filing";
import { addedMarks, hasMost, markOf, marksInPatch, type Mark } from "../../../protocol/work/lines/marks";
import { ifWritable, isFile, readOrEmpty } from "../../files/disk";
import type { Project } from "../../projects/project";
import { branchIn, branchMadeAt, isOnDefaultBranch, patchOfBranch, tipsIn } from "../../repository/branches";
import { closedOf, readFilings, writeFiling } from "./filings";
import { hashedLines, hashLine, keptLinesOf } from "./kept-lines";
import { placeOf, sampleOf, withMerges, type Placed } from "./merges";

/** How far back a new branch looks for work that it has taken along. */
const CARRIED = { most: 10, ms: 30 * DAY_MS };

export interface BranchChange extends Placed {
  closed: ClosedChange;
}

/** The latest first. */
export function filingsOn(project: Project, checkout: string): Filing[] {
  const branch = branchIn(checkout);
  const all = readFilings(project);
  const isNamed = (filing: Filing): boolean =>
    filing.branch === branch && (branch !== undefined || filing.checkout === checkout);
  if (isOnDefaultBranch(checkout)) return all.filter(isNamed);

  // The name may have been another branch's before.
  const madeAt = (branch && branchMadeAt(checkout, branch)) || 0;
  const own = all.filter((each) => isNamed(each) && (each.closedAt >= madeAt || isOnDisk(project, each, checkout)));
  const others = all.filter((each) => !isNamed(each) && each.checkout === checkout && !each.merged);
  const carried = carriedHere(project, checkout, others).map((filing) => ({ ...filing, branch }));
  if (branch !== undefined) for (const filing of carried) ifWritable(() => writeFiling(project, filing));
  return [...own, ...carried].sort((one, other) => other.closedAt - one.closedAt);
}

/** The latest first, and none on a default branch. */
export function closedOnBranch(project: Project, checkout: string): BranchChange[] {
  return isOnDefaultBranch(checkout) ? [] : withClosed(project, withMerges(project, filingsOn(project, checkout)));
}

/** Those that its pull request is made of: not merged, not given up and not undone. */
export function unmergedOnBranch(project: Project, checkout: string): BranchChange[] {
  return closedOnBranch(project, checkout).filter((each) => !each.merged && stands(each.closed));
}

/** The other branch that a closed change is on, while that is not merged. */
export function unmergedElsewhere(project: Project, id: string, checkout: string): string | undefined {
  if (filingsOn(project, checkout).some((filing) => filing.id === id)) return undefined;
  const placed = placeOf(project, id);
  return placed?.unmerged ? placed.branch : undefined;
}

export function stands({ outcome, undone }: ClosedChange): boolean {
  return outcome !== "abandoned" && !undone;
}

export function withClosed(project: Project, placed: Placed[]): BranchChange[] {
  return placed.flatMap((each) => {
    const closed = closedOf(project, each);
    return closed ? { ...each, closed } : [];
  });
}

/** Work that was closed first and given its branch afterwards, or whose branch was renamed: it is here, and not there. */
function carriedHere(project: Project, checkout: string, others: Filing[]): Filing[] {
  const recent = others.slice(0, CARRIED.most).filter(({ closedAt }) => Date.now() - closedAt < CARRIED.ms);
  const present = recent.filter((filing) => isOnDisk(project, filing, checkout));
  const unmerged = withMerges(project, present).filter(({ merged }) => !merged);
  const tips = unmerged.length > 0 ? tipsIn(checkout) : [];
  const base = tips.find(({ isDefault }) => isDefault)?.commit;
  return unmerged.filter((filing) => {
    const { marks, files } = addedBy(project, filing);
    const holdsIt = (tip: string): boolean =>
      base === undefined || hasMost(marksInPatch(patchOfBranch(checkout, base, tip, files), hashLine), marks);
    return !tips.some(({ branch, commit }) => branch === filing.branch && holdsIt(commit));
  });
}

function isOnDisk(project: Project, filing: Filing, checkout: string): boolean {
  const { marks, files } = addedBy(project, filing);
  const marksIn = (file: string): Mark[] =>
    hashedLines(readOrEmpty(join(checkout, file))).map(({ hash }) => markOf(file, "+", hash));
  return hasMost(new Set(files.filter((file) => isFile(join(checkout, file))).flatMap(marksIn)), marks);
}

function addedBy(project: Project, { id }: Filing): ReturnType<typeof sampleOf> {
  return sampleOf(keptLinesOf(project, id).slice(-1).flatMap(addedMarks));
}
