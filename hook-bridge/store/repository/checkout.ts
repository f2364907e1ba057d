// Finds git checkouts by their files. Starting git costs a third of a hook's whole time.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { within } from "../../protocol/paths";
import { isFolder, PLATFORM, readOrEmpty, realPath } from "../files/disk";
import { git } from "./git";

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

/** A worktree that lies inside a checkout is a checkout of its own. */
export function isWorktree(folder: string): boolean {
  return /[\\/]worktrees[\\/][^\\/]+$/.test(readOrEmpty(join(folder, ".git")).trim());
}

export function branchOf(checkout: Checkout): string {
  const ask = (...args: string[]): string | undefined => git(checkout.folder, args)?.trim();
  const head = hasReftable(checkout)
    ? (ask("symbolic-ref", "-q", "HEAD")?.replace(/^/, "ref: ") ?? ask("rev-parse", "HEAD") ?? "")
    : headOf(checkout);
  return head.startsWith("ref:") ? head.replace(/^ref: (?:refs\/heads\/)?/, "") : `detached at ${head.slice(0, 7)}`;
}

/** A branch's ref, or a commit. Where there is a reftable, it names a branch that cannot exist. */
export function headOf({ gitFolder }: Checkout): string {
  return readOrEmpty(join(gitFolder, "HEAD")).trim();
}

export function hasReftable({ commonFolder }: Checkout): boolean {
  return existsSync(join(commonFolder, "reftable"));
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
