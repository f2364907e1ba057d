// A worktree that a command makes has no survey from before the command, so its first commit stands for one.
import { join } from "node:path";
import { statsOf } from "../files/disk";
import type { Places } from "../projects/places";
import { git } from "../repository/git";
import { linkedWorktrees, type Worktree } from "../repository/worktrees";
import { saveKnown } from "./known";
import { surveyAfter } from "./survey";

/** Of the repository that `checkout` belongs to. `since` is a time of the disk's. */
export function worktreesMadeSince(checkout: string, since: number): string[] {
  // Git writes this file once, and `gitdir` again at a move.
  const isNew = ({ gitFolder }: Worktree): boolean => (statsOf(join(gitFolder, "commondir"))?.mtimeMs ?? 0) >= since;
  return linkedWorktrees(checkout)
    .filter(isNew)
    .map(({ folder }) => folder);
}

/** The next comparison then finds all that was written since git checked it out. */
export function knowAsCheckedOut(places: Places, checkout: string): void {
  const now = surveyAfter(places, checkout, undefined, []);
  const first = git(checkout, ["reflog", "--format=%H"])?.trim().split("\n").at(-1);
  saveKnown(places, {
    ...now,
    head: first || now.head,
    reflog: { length: first ? 1 : 0 },
    files: Object.fromEntries(Object.entries(now.files).filter(([, { clean }]) => clean)),
    ...{ data: "", unmerged: [], ignored: {}, watched: undefined },
  });
}
