// A checkout's content, as its commit and the files that differ from it. Trees are never copied.
import type { Stats } from "node:fs";
import { isAbsolute, join } from "node:path";
import { isLitter } from "../../protocol/plan/scope";
import { sameVersion, type Survey, type Version } from "../../protocol/schemas/work";
import { ifWritable, PLATFORM, statsOf } from "../files/disk";
import type { Places } from "../projects/places";
import { nearestCheckout } from "../repository/checkout";
import { git } from "../repository/git";
import { reflogLength } from "../repository/git-moves";
import { gitStatus, hasGit, unvouchedFiles } from "../repository/git-status";
import { isQuiet, stampFrom, watchedPaths } from "../repository/quiet";
import { listWithoutGit } from "../repository/walk";
import { hasVersion, keep, readFileNow, SUBMODULE_MODE, versionOf } from "./contents";
import { readKnown, type Known } from "./known";
import { dataOf, withData, worthKeeping } from "./untracked";

/** `staged` are the files that are as the index has them. `isNew` is false if it is just what was known. */
export type FreshSurvey = Known & { staged: string[]; isNew: boolean };
type Seen = Survey["files"][string];

/** Every file that differs from the commit. `wanted` gives files to list and keep in any case. */
export function surveyOf(places: Places, checkout: string, wanted: () => string[] = () => []): FreshSurvey {
  return withData(surveyAfter(places, checkout, readKnown(places, checkout), wanted()));
}

/** The same, but the untracked files that are not worth a copy stay in `data`. The others' contents are kept. */
export function surveyAfter(places: Places, checkout: string, known: Known | undefined, wanted: string[]): FreshSurvey {
  const isKnown = known?.watched && (wanted.length === 0 || known.data === "") && isQuiet(checkout, known.watched);
  const survey = isKnown
    ? { ...known, at: Date.now(), files: { ...known.files }, staged: [], isNew: false }
    : surveyAfresh(places, checkout, known, new Set(wanted));
  for (const file of wanted) {
    const seen = survey.files[file];
    if (seen && seen.version?.omitted !== "unrecorded") continue;
    survey.files[file] = { ...(seen ?? { untracked: false, clean: true }), ...see(places, join(checkout, file), true) };
    survey.isNew = true;
  }
  return survey;
}

function surveyAfresh(places: Places, checkout: string, known: Known | undefined, wanted: Set<string>): FreshSurvey {
  const at = Date.now();
  const withGit = hasGit(checkout);
  // The stamps come first, so that what is written while git looks is seen the next time.
  const watched = withGit ? watchedPaths(checkout) : undefined;
  const stamps = [...(watched ?? [])].map(([name, stats]) => [name, stampFrom(stats)] as const);
  const status = withGit ? gitStatus(checkout) : undefined;
  const { head, branch, changed = [], staged = [], unmerged = [] } = status ?? {};
  const listed = status ?? listWithoutGit(checkout);
  const remembered = withGit ? rememberedOf(checkout, known) : { unvouched: { files: [] }, reflog: { length: 0 } };

  const ignored = new Set(listed.ignored.filter((name) => !isLitter(name)));
  const untracked = listed.untracked.filter((file) => !isLitter(file));
  const closed = [...(watched ?? [])].flatMap(([name, stats]) => (isPrivate(stats) && !isAbsolute(name) ? name : []));
  const clean = [...remembered.unvouched.files, ...closed.filter((file) => !hasPartIn(ignored, file))];
  const kept = worthKeeping(checkout, [...new Set(clean), ...untracked]);
  // A file that has been kept once is kept from then on.
  const isKept = (file: string): boolean => kept.has(file) || wanted.has(file) || known?.files[file] !== undefined;

  const files: Survey["files"] = {};
  const seeing = (file: string, withContent = true): Pick<Seen, "version" | "stamp"> =>
    see(places, join(checkout, file), withContent, known?.files[file]);
  const isUntracked = new Set(clean.length > 0 ? untracked : []);
  for (const file of clean.filter((each) => !isUntracked.has(each))) {
    files[file] = { ...seeing(file, kept.has(file)), untracked: false, clean: true };
  }
  for (const file of untracked.filter(isKept)) files[file] = { ...seeing(file), untracked: true };
  for (const file of changed) files[file] = { ...seeing(file), untracked: false };

  const isSettled = watched && stamps.every(([, stamp]) => stamp !== undefined);
  return {
    ...{ checkout, at, git: withGit, head, branch, files, staged, unmerged, ...remembered, isNew: true },
    data: dataOf(
      checkout,
      untracked.filter((file) => !isKept(file)),
    ),
    ignored: Object.fromEntries([...ignored].map((name) => [name, identityOf(join(checkout, name))])),
    watched: isSettled ? Object.fromEntries(stamps.map(([name, stamp = ""]) => [name, stamp])) : undefined,
  };
}

/** A commit does not say that a file was closed to others. */
function isPrivate(stats: Stats | undefined): boolean {
  return PLATFORM !== "win32" && stats?.isFile() === true && (stats.mode & 0o644) !== 0o644;
}

/** What git is asked again only once the files that it goes by have changed. */
function rememberedOf(checkout: string, known: Known | undefined): Pick<Known, "unvouched" | "reflog"> {
  const { gitFolder = "", commonFolder = "" } = nearestCheckout(checkout) ?? {};
  const keyOf = (...paths: string[]): string | undefined => {
    const stamps = paths.map((path) => stampFrom(statsOf(path)));
    return stamps.includes(undefined) ? undefined : stamps.join(" ");
  };
  const index = keyOf(
    join(gitFolder, "index"),
    join(commonFolder, "info/attributes"),
    join(checkout, ".gitattributes"),
  );
  const refs = keyOf(join(gitFolder, "logs/HEAD"), join(gitFolder, "reftable"));
  return {
    unvouched:
      index && index === known?.unvouched.key ? known.unvouched : { key: index, files: unvouchedFiles(checkout) },
    reflog: refs && refs === known?.reflog.key ? known.reflog : { key: refs, length: reflogLength(checkout) },
  };
}

/** Tells a file or a folder again after it has been moved. */
export function identityOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.ino}:${stats.birthtimeMs}` : "";
}

/** The file itself, and then each folder above it. */
export function partsOf(file: string): string[] {
  const names = file.split("/");
  return names.map((_, index) => names.slice(0, names.length - index).join("/"));
}

export function hasPartIn(paths: Set<string>, file: string): boolean {
  return paths.size > 0 && partsOf(file).some((part) => paths.has(part));
}

/** Whether `file` is `version` now. The survey spares reading it. */
export function isStill(checkout: string, file: string, version: Version, now: Survey): boolean {
  const seen = now.files[file]?.version;
  if (seen !== undefined && seen?.omitted === version?.omitted) return sameVersion(seen, version);
  const path = join(checkout, file);
  return version?.mode === SUBMODULE_MODE ? sameVersion(version, submoduleAt(path)) : hasVersion(path, version);
}

function see(places: Places, path: string, withContent: boolean, earlier?: Seen): Pick<Seen, "version" | "stamp"> {
  const stats = statsOf(path);
  if (stats?.isDirectory()) return { version: submoduleAt(path) };
  const stamp = stampFrom(stats);
  const wasKept = earlier !== undefined && earlier.version?.omitted !== "unrecorded";
  if (stamp !== undefined && stamp === earlier?.stamp && (wasKept || !withContent)) {
    return { version: earlier.version, stamp };
  }
  const reading = readFileNow(path, withContent || wasKept);
  const kept = ifWritable(() => keep(places, reading));
  return kept === undefined ? { version: versionOf(reading) } : { version: kept, stamp };
}

function submoduleAt(folder: string): Version {
  const head = hasGit(folder) ? git(folder, ["rev-parse", "HEAD"])?.trim() : undefined;
  return head === undefined ? null : { hash: head, mode: SUBMODULE_MODE, omitted: "unrecorded" };
}
