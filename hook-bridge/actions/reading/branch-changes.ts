// The closed changes that `pace status` names: this branch's, and the latest of the others'.
import { DAY_MS } from "../../protocol/dates";
import { branchText } from "../../protocol/messages/branch-words";
import { readFilings } from "../../store/changes/branch/filings";
import { withMerges } from "../../store/changes/branch/merges";
import { closedOnBranch, stands, withClosed, type BranchChange } from "../../store/changes/branch/on-branch";
import { closedState } from "../../store/changes/branch/closed-state";
import type { Site } from "../../store/projects/project";
import { isDefaultName } from "../../store/repository/branches";

const OTHERS = { most: 5, ms: 14 * DAY_MS };

export function closedOnBranches({ project, checkout }: Site): { here: BranchChange[]; others: BranchChange[] } {
  const here = closedOnBranch(project, checkout);
  const recent = readFilings(project).filter(({ closedAt }) => Date.now() - closedAt < OTHERS.ms);
  const elsewhere = recent.filter(
    ({ id, branch }) =>
      branch !== undefined && !here.some((each) => each.id === id) && !isDefaultName(checkout, branch),
  );
  const others = withClosed(project, withMerges(project, elsewhere.slice(0, OTHERS.most)));
  return { here: here.filter(({ closed }) => stands(closed)), others: others.filter(({ closed }) => stands(closed)) };
}

export function closedLines(site: Site): string[] {
  const { here, others } = closedOnBranches(site);
  const line = (each: BranchChange, note = ""): string =>
    `${each.id} ${each.closed.plan.title} (${["closed", branchText(each, "en"), note].filter(Boolean).join("; ")})`;
  const checksOf = ({ closed, merged }: BranchChange): string => {
    const evidence = merged ? undefined : closedState(site.project, closed, site.checkout).evidence;
    return evidence === "out-of-date" ? "its checks are out of date" : evidence === "failed" ? "its checks fail" : "";
  };
  return [...here.map((each) => line(each, checksOf(each))), ...others.map((each) => line(each))];
}
