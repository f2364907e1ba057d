// What a change leaves in a commit that holds it, whether it was merged, rebased or squashed.
import type { KeptLines } from "../../schemas/kept-lines";
import { listed, type HashLine } from "./runs";

/** The hash of a line with no letter or digit starts with this. */
export const BARE = ".";

/** A file's name and a line break, then `+` or `-` with a line's hash, or nothing for any change to the file. */
export type Mark = string;

export function markOf(file: string, sign: "+" | "-" | "" = "", hash = ""): Mark {
  return `${file}\n${sign}${hash}`;
}

export function fileOf(mark: Mark): string {
  return mark.slice(0, mark.lastIndexOf("\n"));
}

export function addedMarks({ runs }: KeptLines): Mark[] {
  return runs.flatMap(({ file, hashes }) => telling(hashes).map((hash) => markOf(file, "+", hash)));
}

/** Anybody may remove the same line or change the same file, so those count only where it added nothing. */
export function marksOf(kept: KeptLines): Mark[] {
  const files = Object.entries(kept.removed);
  const removed = files.flatMap(([file, hashes]) => telling(hashes).map((hash) => markOf(file, "-", hash)));
  const kinds = [addedMarks(kept), removed, files.map(([file]) => markOf(file))];
  return [...new Set(kinds.find((marks) => marks.length > 0))];
}

/** Review and conflicts alter some lines on the way. */
export function hasMost(present: Set<Mark>, marks: Mark[]): boolean {
  return 2 * marks.filter((mark) => present.has(mark)).length > marks.length;
}

/** The marks of a patch from git, which names no renames. */
export function marksInPatch(patch: string, hash: HashLine): Set<Mark> {
  const marks = new Set<Mark>();
  let [file, isInHunk] = ["", false];
  for (const line of patch.split("\n")) {
    const sign = line.charAt(0);
    if (line.startsWith("diff --git ")) {
      const twice = line.slice("diff --git ".length);
      file = twice.slice(0, (twice.length - 1) / 2);
      if (file.startsWith('"')) file = file.slice(1, -1).replace(/\\(["\\])/g, "$1");
      isInHunk = false;
      marks.add(markOf(file));
    } else if (sign === "@") isInHunk = true;
    else if (isInHunk && (sign === "+" || sign === "-")) marks.add(markOf(file, sign, hash(line.slice(1))));
  }
  return marks;
}

function telling(hashes: string): string[] {
  return listed(hashes).filter((hash) => !hash.startsWith(BARE));
}
