import { dirname, join, resolve } from "node:path";
import { namesIn, readOrEmpty, realPath } from "../files/disk";
import { checkoutOf } from "./checkout";

export interface Worktree {
  folder: string;
  /** Where git keeps what is this worktree's own. */
  gitFolder: string;
}

/** Those of the repository that `checkout` belongs to, without the main one. */
export function linkedWorktrees(checkout: string): Worktree[] {
  const repository = checkoutOf(checkout);
  if (!repository) return [];
  const all = join(repository.commonFolder, "worktrees");
  return namesIn(all).flatMap((name) => {
    const gitFolder = join(all, name);
    const dotGit = readOrEmpty(join(gitFolder, "gitdir")).trim();
    return dotGit === "" ? [] : { gitFolder, folder: realPath(dirname(resolve(gitFolder, dotGit))) };
  });
}
