import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isFile } from "../files/disk";
import { hasReftable, nearestCheckout } from "./checkout";
import { git, itemsOf } from "./git";

const OPERATIONS = ["MERGE_HEAD", "rebase-merge", "rebase-apply"];
const OPERATION_REFS = ["CHERRY_PICK_HEAD", "REVERT_HEAD"];
/** A squashed merge and a `stash pop` have conflicts without being under way. They leave these behind. */
const TRACES = ["SQUASH_MSG", "AUTO_MERGE", "refs/stash"];

export function isConflicted(path: string): boolean {
  const folder = nearestCheckout(dirname(path))?.folder;
  return folder !== undefined && conflictsIn(folder, isFile(path)).has(relative(folder, path).replaceAll("\\", "/"));
}

/** The files at whose conflicts git has stopped. After `git add` that holds on, until the operation ends. */
export function conflictsIn(folder: string, mayBeUnmerged = true): Set<string> {
  const checkout = nearestCheckout(folder);
  if (!checkout) return new Set();
  const has = (names: string[]): boolean => names.some((name) => existsSync(join(checkout.gitFolder, name)));
  // Where refs are no files, git is asked.
  const asks = hasReftable(checkout);
  const underWay =
    has([...OPERATIONS, ...OPERATION_REFS]) ||
    (asks && OPERATION_REFS.some((name) => git(folder, ["rev-parse", "-q", "--verify", name]) !== undefined));
  if (!underWay && !(mayBeUnmerged && (asks || has(TRACES)))) return new Set();
  const listed = git(folder, ["ls-files", "-z", "--unmerged", ...(underWay ? ["--resolve-undo"] : [])]) ?? "";
  return new Set(itemsOf(listed).map((entry) => entry.slice(entry.indexOf("\t") + 1)));
}
