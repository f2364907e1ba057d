// Keeps the record of work within its limits.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../../protocol/dates";
import { namesIn, readOrEmpty, statsOf } from "../files/disk";
import type { Places } from "../projects/places";
import { allProjects } from "../projects/project";
import { workFolder } from "../work/contents";
import { LOG_FOLDERS, logsIn } from "../work/work-log";
import { readClosed } from "./closed";
import { KEPT_MS, needsOf, RANKS, type KeptLog } from "./content-needs";

const MEGABYTE = 1024 * 1024;
const MOST_BYTES = 500 * MEGABYTE;
/** A call that the person refused is never closed. */
const OPEN_CALL_MS = 2 * DAY_MS;
/** A hook keeps a content just before it writes down what for. */
const ABOUT_TO_BE_LOGGED_MS = 60_000;

export function isOverLimit(places: Places): boolean {
  return workBytes(places) > MOST_BYTES;
}

/** For the person. Undefined if nothing has been recorded. */
export function workRoomText(places: Pick<Places, "data">): string | undefined {
  const folder = workFolder(places);
  const size = (workBytes(places) / MEGABYTE).toFixed(1);
  return existsSync(folder) ? `The record of work takes ${size} MB, in ${folder}.` : undefined;
}

function workBytes(places: Pick<Places, "data">): number {
  return filesIn(places, "contents").reduce((sum, { size }) => sum + size, 0);
}

/**
 * A closed change's contents go after 30 days. Over the limit, the copies in the middle of a file's chain go first, and
 * then closed changes from the oldest. What a live change started from, and what an undo replaced, never go for room.
 */
export function pruneWork(places: Places, mostBytes = MOST_BYTES): void {
  const now = Date.now();
  for (const [folder, life] of [
    ["calls", OPEN_CALL_MS],
    ["reopening", OPEN_CALL_MS],
    ["surveys", KEPT_MS],
  ] as const) {
    for (const { path } of filesIn(places, folder).filter(({ used }) => now - used > life))
      rmSync(path, { force: true });
  }
  const { contents: needs, logsUntil } = needsOf(logsOf(places));
  for (const { path } of [...filesIn(places, "surveys"), ...filesIn(places, "calls")]) {
    for (const [, hash = ""] of readOrEmpty(path).matchAll(/"hash":"(\w{32})"/g)) {
      needs.set(hash, { rank: RANKS.always, until: Infinity });
    }
  }
  const contents = filesIn(places, "contents")
    .map((file) => {
      const unlogged = { rank: now - file.used < ABOUT_TO_BE_LOGGED_MS ? RANKS.always : RANKS.step, until: 0 };
      const { rank, until } = needs.get(file.name) ?? unlogged;
      return { ...file, rank, until: Math.max(until, file.used + KEPT_MS) };
    })
    .sort((one, other) => one.rank - other.rank || one.until - other.until || one.used - other.used);

  const [expired, lasting] = [
    contents.filter(({ until }) => until < now),
    contents.filter(({ until }) => until >= now),
  ];
  for (const { path } of expired) rmSync(path, { force: true });
  let bytes = lasting.reduce((sum, { size }) => sum + size, 0);
  for (const { path, size, rank } of lasting) {
    if (bytes <= mostBytes || rank === RANKS.always) break;
    rmSync(path, { force: true });
    bytes -= size;
  }
  for (const [path, until] of logsUntil) if (until < now) rmSync(path, { force: true });
}

function logsOf(places: Places): KeptLog[] {
  return allProjects(places).flatMap((project) =>
    LOG_FOLDERS.flatMap((folder) =>
      logsIn(project, folder).map(({ name, path }) => ({
        path,
        closedAt: folder === "closed" ? (readClosed(project, name)?.closedAt ?? 0) : Infinity,
      })),
    ),
  );
}

function filesIn(
  places: Pick<Places, "data">,
  folder: string,
): { name: string; path: string; size: number; used: number }[] {
  return namesIn(join(workFolder(places), folder)).map((name) => {
    const path = join(workFolder(places), folder, name);
    const { size = 0, mtimeMs: used = 0 } = statsOf(path) ?? {};
    return { name, path, size, used };
  });
}
