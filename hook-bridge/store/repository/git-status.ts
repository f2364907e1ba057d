// What git knows of a checkout's files. None of this writes into `.git`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isWorktree, nearestCheckout } from "./checkout";
import { itemsOf, requireGit } from "./git";

/** Paths are from the checkout. */
export interface GitStatus {
  /** Undefined before the first commit. */
  head: string | undefined;
  /** Undefined where HEAD is detached. */
  branch: string | undefined;
  /** Tracked files that differ from `head`, and submodules that are at another commit. */
  changed: string[];
  /** Those of them that are just as the index has them. */
  staged: string[];
  /** Those of them that are in conflict. */
  unmerged: string[];
  untracked: string[];
  /** Files and whole folders that a pattern matches. */
  ignored: string[];
}

const STATUS =
  "status --porcelain=v2 -z --branch --no-ahead-behind -uall --ignored=matching --no-renames --ignore-submodules=none";
/** How many fields stand before the path, for an ordinary entry and for one with a conflict. */
const FIELDS: Record<string, number> = { 1: 8, u: 10 };
const LISTS = ["changed", "staged", "unmerged", "untracked", "ignored"] as const;

export function hasGit(folder: string): boolean {
  return existsSync(join(folder, ".git")) && nearestCheckout(folder)?.folder === folder;
}

/** A submodule's files are the checkout's own. */
export function gitStatus(checkout: string): GitStatus {
  const entries = itemsOf(requireGit(checkout, STATUS.split(" ")));
  // Git puts a word in brackets where there is no commit, or no branch.
  const [head, branch] = entries.slice(0, 2).map((line) => /^# branch\.\w+ ([^(].*)/.exec(line)?.[1]);
  const status: GitStatus = { head, branch, changed: [], staged: [], unmerged: [], untracked: [], ignored: [] };
  const addInner = (folder: string): void => {
    if (!hasGit(join(checkout, folder)) || isWorktree(join(checkout, folder))) return;
    const inner = gitStatus(join(checkout, folder));
    for (const list of LISTS) for (const file of inner[list]) status[list].push(`${folder}/${file}`);
  };

  for (const entry of entries) {
    const kind = entry.charAt(0);
    const count = FIELDS[kind];
    if (kind === "!") status.ignored.push(entry.slice(2).replace(/\/$/, ""));
    // Git names a repository inside this one by its folder.
    else if (kind === "?" && entry.endsWith("/")) addInner(entry.slice(2, -1));
    else if (kind === "?") status.untracked.push(entry.slice(2));
    else if (count) {
      const fields = entry.split(" ");
      const [submodule = "", path] = [fields[2], fields.slice(count).join(" ")];
      if (submodule.startsWith("S")) addInner(path);
      if (!submodule.startsWith("S.")) status.changed.push(path);
      if (kind === "u") status.unmerged.push(path);
      else if (entry.charAt(3) === ".") status.staged.push(path);
    }
  }
  return status;
}

/**
 * Tracked files whose bytes may differ from the commit's though git calls them clean: those that it is told to
 * overlook, and those that pass a filter. Git LFS gives back the bytes that it took.
 */
export function unvouchedFiles(checkout: string): string[] {
  const overlooked = itemsOf(requireGit(checkout, ["ls-files", "-z", "-v"])).filter((entry) => /^[a-zS]/.test(entry));
  const unfiltered = ["!filter", "-filter", "filter=lfs"].map((attribute) => `:(exclude,attr:${attribute})`);
  const filtered = itemsOf(requireGit(checkout, ["ls-files", "-z", "--", ".", ...unfiltered]));
  // A sparse checkout marks all that it leaves out.
  return [...overlooked.map((entry) => entry.slice(2)), ...filtered].filter((file) => existsSync(join(checkout, file)));
}
