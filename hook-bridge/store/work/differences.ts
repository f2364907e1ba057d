// What differs between two surveys of one checkout.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { groupBy } from "../../protocol/group-by";
import { within } from "../../protocol/paths";
import { sameVersion, type Survey, type Version } from "../../protocol/schemas/work";
import { PLATFORM } from "../files/disk";
import { nearestCheckout } from "../repository/checkout";
import { filesBetween, hasCommit, readCommitted } from "../repository/commits";
import { git } from "../repository/git";
import { hasGit } from "../repository/git-status";
import { readFileNow, versionOf } from "./contents";
import { isStill } from "./survey";

/** The files among those that `matter` whose content is not what it was. Undefined if git no longer has the commit. */
export function changedBetween(
  checkout: string,
  [then, now]: [Survey, Survey],
  matters: (file: string, tracked: boolean) => boolean,
): string[] | undefined {
  if (!areComparable(checkout, then, now)) return undefined;
  const isTracked = (file: string): boolean => {
    const seen = now.files[file] ?? (existsSync(join(checkout, file)) ? undefined : then.files[file]);
    return !now.git || !seen?.untracked;
  };
  const moved = filesBetween(checkout, then.head, now.head);
  const listed = mayDiffer(then, now, moved).filter((file) => matters(file, isTracked(file)));
  // After `git reset --soft`, a file that differs from the new commit may be just what the old one had.
  const doubtful = listed.filter(
    (file) => !then.files[file] && now.files[file] && (then.head !== now.head || now.files[file].clean),
  );
  const committed = committedVersions(checkout, then, doubtful, (path) => versionOf(readFileNow(path)));
  return listed.filter((file) => {
    const earlier = then.files[file] ? then.files[file].version : committed.get(file);
    return earlier === undefined || !isStill(checkout, file, earlier, now);
  });
}

export function areComparable(checkout: string, then: Survey, now: Survey): boolean {
  return then.git === now.git && (then.head === now.head || hasCommit(checkout, then.head));
}

/** All but those that the two surveys show to be the same. */
export function mayDiffer(then: Survey, now: Survey, moved: string[]): string[] {
  const differs = (file: string): boolean => {
    const [earlier, later] = [then.files[file], now.files[file]];
    return !earlier || !later || !sameVersion(earlier.version, later.version);
  };
  return [
    ...new Set([Object.keys(then.files), Object.keys(now.files), moved].flatMap((files) => files.filter(differs))),
  ];
}

/** The files as `head` has them. One of a submodule is looked up in the commit that this was then at. */
export function committedVersions(
  checkout: string,
  then: Pick<Survey, "head" | "files">,
  files: string[],
  read: (path: string) => Version,
): Map<string, Version> {
  const prefixes = new Map<string, string>();
  for (const folder of new Set(files.map((file) => dirname(file)))) {
    prefixes.set(folder, within(checkout, nearestCheckout(join(checkout, folder))?.folder ?? checkout, PLATFORM) ?? "");
  }
  const versions = new Map<string, Version>();
  for (const [prefix, own] of groupBy(files, (file) => prefixes.get(dirname(file)))) {
    const names = own.map((file) => (prefix === "" ? file : file.slice(prefix.length + 1)));
    const commit = prefix === "" ? then.head : submoduleCommit(checkout, then, prefix);
    const found = commit
      ? readCommitted(join(checkout, prefix), commit, names, read)
      : names.map((name) => [name, null] as const);
    for (const [name, version] of found) versions.set(prefix === "" ? name : `${prefix}/${name}`, version);
  }
  return versions;
}

/** The files of a submodule that differ between the commit that it was then at and its present one. */
export function filesOfSubmodule(checkout: string, then: Survey, folder: string): string[] | undefined {
  const path = join(checkout, folder);
  if (!hasGit(path)) return undefined;
  const files = filesBetween(path, submoduleCommit(checkout, then, folder), commitAt(path, "HEAD"));
  return files.map((file) => `${folder}/${file}`);
}

/** A repository that was no submodule then counts as having been where it is now. */
function submoduleCommit(checkout: string, then: Pick<Survey, "head" | "files">, folder: string): string | undefined {
  const path = join(checkout, folder);
  const earlier = then.files[folder]?.version?.hash ?? (then.head && commitAt(checkout, `${then.head}:${folder}`));
  return (earlier && commitAt(path, `${earlier}^{commit}`)) ?? commitAt(path, "HEAD");
}

function commitAt(folder: string, name: string): string | undefined {
  return git(folder, ["rev-parse", "-q", "--verify", name])?.trim();
}
