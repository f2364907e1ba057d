// Finds git checkouts by their files. Starting git costs a third of a hook's whole time.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { within } from "../../protocol/paths";
import { isFolder, PLATFORM, readOrEmpty, realPath } from "../files/disk";

export interface Checkout {
  /** The working tree that holds the path. */
  folder: string;
  /** The repository's main working tree. */
  main: string;
  /** Holds HEAD. */
  gitFolder: string;
  /** Holds the config, and is shared by all worktrees. */
  commonFolder: string;
}

/** A submodule is part of the checkout around it: one plan covers both. */
export function checkoutOf(path: string): Checkout | undefined {
  const inner = nearestCheckout(path);
  const outer = inner && /[\\/]modules[\\/]/.test(inner.gitFolder) ? checkoutOf(dirname(inner.folder)) : undefined;
  return outer && inner && within(join(outer.gitFolder, "modules"), inner.gitFolder, PLATFORM) ? outer : inner;
}

export function nearestCheckout(path: string): Checkout | undefined {
  for (let folder = path; ; folder = dirname(folder)) {
    const checkout = existsSync(`${folder}/.git`) ? checkoutAt(folder) : undefined;
    if (checkout || dirname(folder) === folder) return checkout;
  }
}

export function branchOf({ gitFolder }: Checkout): string {
  const head = readOrEmpty(join(gitFolder, "HEAD")).trim();
  return head.startsWith("ref:") ? head.replace(/^ref: (?:refs\/heads\/)?/, "") : `detached at ${head.slice(0, 7)}`;
}

function checkoutAt(folder: string): Checkout | undefined {
  const dotGit = join(folder, ".git");
  if (isFolder(dotGit)) {
    return existsSync(`${dotGit}/HEAD`) ? { folder, main: folder, gitFolder: dotGit, commonFolder: dotGit } : undefined;
  }
  const named = /^gitdir: (.+)$/m.exec(readOrEmpty(dotGit))?.[1];
  if (named === undefined) return undefined;
  const gitFolder = realPath(resolve(folder, named.trim()));
  const common = readOrEmpty(join(gitFolder, "commondir")).trim();
  if (common === "") return { folder, main: folder, gitFolder, commonFolder: gitFolder };

  // A bare repository has no main working tree, so its own folder stands for one.
  const commonFolder = realPath(resolve(gitFolder, common));
  const main = basename(commonFolder).startsWith(".") ? dirname(commonFolder) : commonFolder;
  return { folder, main, gitFolder, commonFolder };
}
