// Both releases kept this computer's data in the program's folder.
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { hasCode, isFolder, namesIn, readOrEmpty } from "../files/disk";
import { writeJson, writeText } from "../files/durable";
import { readDisposable } from "../files/json-file";
import { movePath } from "../files/move-path";
import { HOOK_LOG, INSTALL_FILE, newInstall } from "../projects/install-id";
import type { Places } from "../projects/places";
import { firstReleaseMark, hasNoIdYet } from "./due";

const FOLDERS = ["work", "devices", "hinted", "switched-off", "state"];

/**
 * Where an install that has no ID in `data` writes one, and what. An update from 0.1.0 puts it where 0.2.0 did, which
 * keeps the move due after the old program is gone.
 */
export function missingInstall(folders: Pick<Places, "bridge" | "data">): { path: string; value: object } | undefined {
  const [earlier, path] = [join(folders.bridge, INSTALL_FILE), join(folders.data, INSTALL_FILE)];
  if (hasNoIdYet(folders)) return { path: earlier, value: { ...newInstall(), updated: true } };
  return existsSync(earlier) ? undefined : { path, value: newInstall() };
}

/** The ID goes last, since its being in the old place is what makes this due. */
export function moveData(places: Places): void {
  const { bridge, data } = places;
  const install = join(bridge, INSTALL_FILE);
  if (hasNoIdYet(places)) writeJson(install, { ...newInstall(), updated: true });
  if (!existsSync(install)) return;

  for (const name of FOLDERS) moveInto(join(bridge, name), join(data, name));
  for (const name of [`${HOOK_LOG}.1`, HOOK_LOG]) joinLogs(join(bridge, name), join(data, name));
  const { updated } = readDisposable(readOrEmpty(install), z.object({ updated: z.optional(z.boolean()) })) ?? {};
  // An old plugin that is still open may make up a second ID.
  if (!existsSync(join(data, INSTALL_FILE))) {
    if (updated) writeText(firstReleaseMark(places), "");
    writeText(join(data, INSTALL_FILE), readOrEmpty(install));
  }
  rmSync(install);
}

/** A file that is in both places stays in both. */
function moveInto(from: string, to: string): void {
  if (!existsSync(from)) return;
  if (existsSync(to)) {
    if (isFolder(from) && isFolder(to)) for (const name of namesIn(from)) moveInto(join(from, name), join(to, name));
    return;
  }
  try {
    movePath(from, to);
  } catch (error) {
    // The folder of hooks can be a link to another disk.
    if (!hasCode(error, "EXDEV")) throw error;
    cpSync(from, `${to}.tmp`, { recursive: true, preserveTimestamps: true });
    movePath(`${to}.tmp`, to);
    rmSync(from, { recursive: true });
  }
}

/** The new log may already say why an earlier try failed. */
function joinLogs(from: string, to: string): void {
  if (!existsSync(from)) return;
  const [earlier, later] = [readOrEmpty(from), readOrEmpty(to)];
  if (!later.startsWith(earlier)) writeText(to, earlier + later);
  rmSync(from);
}
