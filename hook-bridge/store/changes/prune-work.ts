// Keeps the record of work within its limits.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../../protocol/dates";
import { namesIn, readOrEmpty, statsOf } from "../files/disk";
import type { Places } from "../projects/places";
import { allProjects } from "../projects/project";
import { workFolder } from "../work/contents";
import { logsSince } from "../work/work-log";
import { readClosed } from "./closed";

const KEPT_MS = 30 * DAY_MS;
const MEGABYTE = 1024 * 1024;
const MOST_BYTES = 500 * MEGABYTE;
/** A call that the person refused is never closed. */
const OPEN_CALL_MS = 2 * DAY_MS;

export function isOverLimit(places: Places): boolean {
  return workBytes(places) > MOST_BYTES;
}

/** For the person. Undefined if nothing has been recorded. */
export function workRoomText(places: Pick<Places, "data">): string | undefined {
  const folder = workFolder(places);
  const size = (workBytes(places) / MEGABYTE).toFixed(1);
  return existsSync(folder)
    ? `The record of work takes ${size} MB of at most ${MOST_BYTES / MEGABYTE}, in ${folder}.`
    : undefined;
}

function workBytes(places: Pick<Places, "data">): number {
  return filesIn(places, "contents").reduce((sum, { size }) => sum + size, 0);
}

/** A closed change's contents go after 30 days, or sooner and oldest first where all are over the limit together. */
export function pruneWork(places: Places, mostBytes = MOST_BYTES): void {
  const now = Date.now();
  for (const [folder, life] of [
    ["calls", OPEN_CALL_MS],
    ["surveys", KEPT_MS],
  ] as const) {
    for (const { path } of filesIn(places, folder).filter(({ used }) => now - used > life))
      rmSync(path, { force: true });
  }
  const logs = allProjects(places).flatMap((project) =>
    logsSince(project, 0).map(({ folder, name, path }) => {
      return { path, closedAt: folder === "closed" ? (readClosed(project, name)?.closedAt ?? 0) : Infinity };
    }),
  );
  const surveys = filesIn(places, "surveys").map(({ path }) => ({ path, closedAt: Infinity }));

  // Each content counts as closed when the last change that has it was. One that no log names goes by its own time.
  const closedAt = new Map<string, number>();
  for (const log of [...logs, ...surveys]) {
    for (const [, hash = ""] of readOrEmpty(log.path).matchAll(/"hash":"(\w{32})"/g)) {
      closedAt.set(hash, Math.max(closedAt.get(hash) ?? 0, log.closedAt));
    }
  }
  const contents = filesIn(places, "contents")
    .map((file) => ({ ...file, since: Math.max(closedAt.get(file.name) ?? 0, file.used) }))
    .sort((one, other) => (one.since === other.since ? one.used - other.used : one.since - other.since));

  let bytes = contents.reduce((sum, { size }) => sum + size, 0);
  for (const { path, size, since } of contents) {
    if (bytes <= mostBytes && now - since <= KEPT_MS) break;
    rmSync(path, { force: true });
    bytes -= size;
  }
  for (const { path } of logs.filter((log) => now - log.closedAt > KEPT_MS)) rmSync(path, { force: true });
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
