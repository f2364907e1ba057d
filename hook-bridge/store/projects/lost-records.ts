// What this computer stored in the vault under an ID that it has since lost.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { registrySchema, type RegistryEntry } from "../../protocol/schemas/registry";
import { namesIn, readOrEmpty } from "../files/disk";
import { readDisposable } from "../files/json-file";
import { identityOf } from "../repository/identity";
import { installsFolder, readInstall } from "./install-id";
import type { Places } from "./places";
import { registryPath } from "./registry";

export interface LostRecords {
  /** The places, with that store. */
  earlier: Places;
  projects: RegistryEntry[];
}

/**
 * A store is this computer's if it knows a repository's very folder on this disk, which no other computer's does. One
 * that was written after the present ID was made belongs to another install that is still in use. The latest is first.
 */
export function lostRecords(places: Places): LostRecords[] {
  const madeAt = readInstall(places.data)?.madeAt;
  if (madeAt === undefined || places.vault === undefined) return [];
  const installs = installsFolder(places.sharedStore);
  return namesIn(installs)
    .map((name) => ({ ...places, store: join(installs, name) }))
    .filter(({ store }) => store !== places.store)
    .flatMap((earlier) => {
      const projects = readDisposable(readOrEmpty(registryPath(earlier)), registrySchema)?.projects ?? [];
      return projects.some(isOnThisDisk) ? [{ earlier, projects, written: lastWritten(earlier) }] : [];
    })
    .filter(({ written }) => written <= madeAt)
    .sort((one, other) => other.written - one.written);
}

/** The projects that they are about, each once. */
export function lostProjectNames(places: Places): string[] {
  return [...new Set(lostRecords(places).flatMap(({ projects }) => projects.map(({ name }) => name)))];
}

function isOnThisDisk({ roots, identity }: RegistryEntry): boolean {
  return identity !== undefined && roots.some((root) => identityOf(root) === identity);
}

/** Every use of an install writes to a session's journal. */
function lastWritten({ store }: Places): number {
  const sessions = join(store, "sessions");
  const paths = namesIn(sessions).map((name) => join(sessions, name));
  return Math.max(0, ...paths.filter((path) => existsSync(path)).map((path) => statSync(path).mtimeMs));
}
