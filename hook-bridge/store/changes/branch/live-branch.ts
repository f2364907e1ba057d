// A live change is on the branch that its checkout is on.
import { existsSync } from "node:fs";
import type { ChangeState } from "../../../protocol/rules/phase";
import type { Project } from "../../projects/project";
import { branchIn } from "../../repository/branches";

/** Where its work is, or else where it was last joined. */
export function checkoutOfChange({ root, foundIn = root }: Project, { work, checkouts }: ChangeState): string {
  const own = (work.checkoutsWithWork.length > 0 ? work.checkoutsWithWork : checkouts).filter(existsSync);
  return own.includes(foundIn) && work.checkoutsWithWork.length > 0 ? foundIn : (own.at(-1) ?? foundIn);
}

/** Of a worktree that is gone, only the last run of the checks can tell. */
export function branchOfChange(project: Project, state: ChangeState): string | undefined {
  const { work, record } = state;
  const isGone = work.checkoutsWithWork.length > 0 && !work.checkoutsWithWork.some(existsSync);
  return isGone ? record.verification?.git?.branch : branchIn(checkoutOfChange(project, state));
}
