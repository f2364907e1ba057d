// What files were at an earlier survey: known, known to be absent, or unknown.
import type { Version } from "../../protocol/schemas/work";
import type { Places } from "../projects/places";
import { withFreeLineEnds } from "../repository/commits";
import { keep, readContent, readFileNow } from "./contents";
import { committedVersions } from "./differences";
import type { Known } from "./known";
import { hasPartIn } from "./survey";

/**
 * For each file of `later`, which has what they are now. `moved` are the files that differ between the two commits, if
 * git can still tell. A file whose earlier content is unknown is left out.
 */
export function earlierVersions(
  places: Places,
  [then, now]: [Known, Known],
  later: Map<string, Version>,
  moved: Set<string> | undefined,
): Map<string, Version> {
  const unlisted = [...later.keys()].filter((file) => !then.files[file]);
  const tracked = moved ? unlisted.filter((file) => !now.files[file]?.untracked || moved.has(file)) : [];
  const committed = committedVersions(now.checkout, then, tracked, (path) => keep(places, readFileNow(path)));
  const ignored = new Set(Object.keys(then.ignored));

  const versions = new Map<string, Version>();
  for (const file of later.keys()) {
    const seen = then.files[file];
    const version = seen ? seen.version : (committed.get(file) ?? null);
    if (seen || version || (moved && !hasPartIn(ignored, file))) versions.set(file, version);
  }
  for (const [file, bytes] of withLineEndsAsFound(places, now.checkout, committed, later)) {
    const version = versions.get(file);
    if (version) versions.set(file, keep(places, { ...version, bytes }));
  }
  return versions;
}

/**
 * Where git converts line ends, a commit does not tell which ones a file had in the working tree. A program mostly
 * keeps them, so the earlier side takes those of the later.
 */
function withLineEndsAsFound(
  places: Places,
  checkout: string,
  committed: Map<string, Version>,
  later: Map<string, Version>,
): [string, Buffer][] {
  const converted = new Map<string, Buffer>();
  for (const [file, version] of committed) {
    const [before, after] = [version, later.get(file) ?? null].map((side) => readContent(places, side)?.bytes);
    if (!before || !after?.includes("\n") || before.includes("\r\n") === after.includes("\r\n")) continue;
    converted.set(file, Buffer.from(before.replace(/\r?\n/g, after.includes("\r\n") ? "\r\n" : "\n"), "latin1"));
  }
  const free = new Set(withFreeLineEnds(checkout, [...converted.keys()]));
  return [...converted].filter(([file]) => free.has(file));
}
