// A file that was moved is no new file, and may be the only copy of what it holds.
import { join } from "node:path";
import { groupBy } from "../../protocol/group-by";
import type { Version } from "../../protocol/schemas/work";
import { distinctLines, LEAST_SHARED } from "../../protocol/work/renames";
import { statsOf } from "../files/disk";
import type { Places } from "../projects/places";
import { readContent, readFileNow, versionOf } from "./contents";
import type { FileStep } from "./file-steps";
import type { Known } from "./known";
import { hasPartIn, identityOf, partsOf } from "./survey";

/** Sets `movedFrom` on the files that appeared. `began` is the disk's time for the start of the calls that were running. */
export function withMoves(places: Places, steps: FileStep[], [then, now]: [Known, Known], began: number): FileStep[] {
  const { checkout } = now;
  const written = steps.filter(({ edit, git }) => !edit && !git);
  const removed = groupBy(written, ({ before, after }) => (after === null ? before?.hash : undefined));
  const vanished = vanishedIgnored(then, now);
  const sources = new Map<FileStep, string>();
  const added = written.filter(({ before, after }) => before === null && after);
  for (const step of added) {
    const { file, after } = step;
    const part = vanished.size > 0 && partsOf(file).find((each) => vanished.has(identityOf(join(checkout, each))));
    const source = part
      ? `${vanished.get(identityOf(join(checkout, part)))}${file.slice(part.length)}`
      : (removed.get(after?.hash ?? "") ?? removed.get(unkeptHash(join(checkout, file))))?.shift()?.file;
    if (source !== undefined) sources.set(step, source);
  }
  // One that is older than the calls came from a place that is not watched, unless it has the lines of a removed one.
  const older = added.filter(
    (step) => !sources.has(step) && (statsOf(join(checkout, step.file))?.birthtimeMs || began) < began,
  );
  const linesIn = (version: Version = null): string[] => [...distinctLines(readContent(places, version)?.bytes ?? "")];
  const gone = new Set(older.length > 0 ? [...removed.values()].flat().flatMap(({ before }) => linesIn(before)) : []);
  for (const step of older) {
    const lines = gone.size > 0 ? linesIn(step.after) : [];
    if (lines.filter((line) => gone.has(line)).length < Math.max(lines.length * LEAST_SHARED, 1)) sources.set(step, "");
  }
  // Where the disk ignores case, `git mv a.js A.js` has made no file, and an undo must remove none.
  const spellings = groupBy(added.length > 0 ? Object.keys(now.files) : [], (file) => file.toLowerCase());
  const isRespelled = ({ file, before }: FileStep): boolean =>
    before === null &&
    (spellings.get(file.toLowerCase()) ?? []).some(
      (other) => other !== file && identityOf(join(checkout, other)) === identityOf(join(checkout, file)),
    );
  const wasIgnored = new Set(Object.keys(then.ignored));
  const hasOnlyComeIntoSight = ({ file, before }: FileStep): boolean =>
    before === undefined && hasPartIn(wasIgnored, file) && (statsOf(join(checkout, file))?.ctimeMs ?? began) < began;
  return steps
    .filter((step) => !isRespelled(step) && !hasOnlyComeIntoSight(step))
    .map((step) => (sources.has(step) ? { ...step, movedFrom: sources.get(step) } : step));
}

/** What git ignores, and has gone to another place that it ignores. */
export function ignoredMoves(then: Known, now: Known): { from: string; to: string }[] {
  const vanished = vanishedIgnored(then, now);
  return Object.entries(now.ignored).flatMap(([to, identity]) => {
    const from = vanished.get(identity);
    return from === undefined ? [] : { from, to };
  });
}

/** Their paths, by identity. */
function vanishedIgnored(then: Known, now: Known): Map<string, string> {
  const gone = Object.entries(then.ignored).filter(
    ([path, identity]) => now.ignored[path] !== identity && identityOf(join(now.checkout, path)) !== identity,
  );
  return new Map(gone.map(([path, identity]) => [identity, path]));
}

/** The hash of a content that is not kept, for a file that came out of a folder of data. */
function unkeptHash(path: string): string {
  return versionOf(readFileNow(path, false))?.hash ?? "";
}
