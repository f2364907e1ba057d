// A checkout's content, as its commit and the files that differ from it. Trees are never copied.
import type { Stats } from "node:fs";
import { join } from "node:path";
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
import { worthKeeping } from "./untracked";

const WALK_LIMIT = 50_000;

/** `staged` are the files that are as the index has them. `isNew` is false if it is just what was known. */
export type FreshSurvey = Known & { staged: string[]; isNew: boolean };
type Seen = Survey["files"][string];

/** It keeps the listed files' contents, for a write that follows. `wanted` gives files to list and keep in any case. */
export function surveyOf(
  places: Places,
  checkout: string,
  wanted: () => string[] = () => [],
  known = readKnown(places, checkout),
): FreshSurvey {
  const isKnown = known?.watched !== undefined && isQuiet(checkout, known.watched);
  const survey = isKnown
    ? { ...known, at: Date.now(), files: { ...known.files }, staged: [], isNew: false }
    : surveyAfresh(places, checkout, known);
  for (const file of wanted()) {
    const seen = survey.files[file];
    if (seen && seen.version?.omitted !== "unrecorded") continue;
    const path = join(checkout, file);
    survey.files[file] = { ...(seen ?? { untracked: false, clean: true }), ...see(places, path, statsOf(path), true) };
    survey.isNew = true;
  }
  return survey;
}

function surveyAfresh(places: Places, checkout: string, known: Known | undefined): FreshSurvey {
  const at = Date.now();
  const withGit = hasGit(checkout);
  // The stamps come first, so that what is written while git looks is seen the next time.
  const watched = withGit ? watchedPaths(checkout) : undefined;
  const stamps = [...(watched ?? [])].map(([name, stats]) => [name, stampFrom(stats)] as const);
  const status = withGit ? gitStatus(checkout) : undefined;
  const listed = status ?? listWithoutGit(checkout, WALK_LIMIT);
  const untracked = listed.untracked.filter((file) => !isLitter(file));
  const { unvouched, reflog } = withGit
    ? rememberedOf(checkout, known)
    : { unvouched: { files: [] }, reflog: { length: 0 } };

  const files: Survey["files"] = {};
  const add = (file: string, stats: Stats | undefined, withContent: boolean, isUntracked: boolean): Seen =>
    (files[file] = {
      ...see(places, `${checkout}/${file}`, stats, withContent, known?.files[file]),
      untracked: isUntracked,
    });
  const closed = [...(watched ?? [])].flatMap(([name, stats]) =>
    isPrivate(stats) && !name.startsWith("/") ? name : [],
  );
  const ignored = new Set(listed.ignored);
  const clean = [...unvouched.files, ...closed.filter((file) => !hasPartIn(ignored, file))];
  const statsBy = new Map([...clean, ...untracked].map((file) => [file, statsOf(`${checkout}/${file}`)]));
  const kept = worthKeeping([...statsBy.keys()], (file) => statsBy.get(file)?.size ?? 0);
  for (const file of clean) add(file, statsBy.get(file), kept.has(file), false).clean = true;
  for (const file of untracked) add(file, statsBy.get(file), kept.has(file), true);
  for (const file of status?.changed ?? []) add(file, statsOf(join(checkout, file)), true, false);

  const isSettled = watched && stamps.every(([, stamp]) => stamp !== undefined);
  return {
    ...{
      checkout,
      at,
      git: withGit,
      head: status?.head,
      branch: status?.branch,
      files,
      unvouched,
      reflog,
      isNew: true,
    },
    ...{ staged: status?.staged ?? [], unmerged: status?.unmerged ?? [] },
    ignored: Object.fromEntries(
      [...ignored].filter((name) => !isLitter(name)).map((name) => [name, identityOf(join(checkout, name))]),
    ),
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

/** A move keeps it. */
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

/** A file that has been kept once is kept from then on. */
function see(
  places: Places,
  path: string,
  stats: Stats | undefined,
  withContent: boolean,
  earlier?: Seen,
): Pick<Seen, "version" | "stamp"> {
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

export function submoduleAt(folder: string): Version {
  const head = hasGit(folder) ? git(folder, ["rev-parse", "HEAD"])?.trim() : undefined;
  return head === undefined ? null : { hash: head, mode: SUBMODULE_MODE, omitted: "unrecorded" };
}
