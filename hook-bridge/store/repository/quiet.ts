// Tells without git that nothing in a small checkout has changed. Starting git takes as long as 1,000 looks at a file.
import type { Stats } from "node:fs";
import { isAbsolute, join } from "node:path";
import { entriesOf, statsOf, tickOf } from "../files/disk";
import { sizeOf } from "../files/journal";
import { headOf, nearestCheckout } from "./checkout";
import { itemsOf, requireGit } from "./git";

const MOST_WATCHED = 1000;
/** An index has about 100 bytes for each file. */
const LARGEST_INDEX_BYTES = 100 * MOST_WATCHED;

/** Changes whenever the file does. Undefined while a second edit could get the same times. */
export function stampFrom(stats: Stats | undefined): string | undefined {
  if (!stats) return "absent";
  const { ino, size, mtimeMs, ctimeMs } = stats;
  return Math.abs(Date.now() - ctimeMs) > tickOf(ctimeMs) ? `${ino},${size},${mtimeMs},${ctimeMs}` : undefined;
}

/** Every file and folder that git does not ignore, and git's own state. Undefined if they are too many. */
export function watchedPaths(checkout: string): Map<string, Stats | undefined> | undefined {
  const found = nearestCheckout(checkout);
  if (!found || sizeOf(join(found.gitFolder, "index")) > LARGEST_INDEX_BYTES) return undefined;
  const listed = requireGit(checkout, ["ls-files", "-z", "--cached", "--others", "--directory", "--exclude-standard"]);
  const paths = new Set(["", ...itemsOf(listed).map((name) => name.replace(/\/$/, ""))]);
  const ref = /^ref: (.+)/.exec(headOf(found))?.[1] ?? "HEAD";
  for (const name of ["HEAD", "index", "reftable"]) paths.add(join(found.gitFolder, name));
  for (const name of [ref, "packed-refs", "info/exclude"]) paths.add(join(found.commonFolder, name));

  // A file that is made, removed or renamed changes its folder's time.
  const watched = new Map<string, Stats | undefined>();
  const parents = new Set([""]);
  for (const name of paths) {
    if (paths.size > MOST_WATCHED) return undefined;
    const stats = statsAt(checkout, name);
    watched.set(name, stats);
    if (isAbsolute(name) || name === "") continue;
    const parent = name.slice(0, Math.max(name.lastIndexOf("/"), 0));
    if (!paths.has(parent)) parents.add(parent);
    paths.add(parent);
    // Git names an untracked folder, and not what is in it.
    for (const entry of stats?.isDirectory() && !parents.has(name) ? entriesOf(join(checkout, name)) : []) {
      if (entry.name === ".git") return undefined;
      paths.add(`${name}/${entry.name}`);
    }
  }
  return watched;
}

export function isQuiet(checkout: string, stamps: Record<string, string>): boolean {
  return Object.entries(stamps).every(([name, stamp]) => stampFrom(statsAt(checkout, name)) === stamp);
}

function statsAt(checkout: string, name: string): Stats | undefined {
  return statsOf(isAbsolute(name) ? name : `${checkout}/${name}`);
}
