import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathKey } from "../../protocol/paths";
import { stated } from "../../protocol/refusal";
import { RESTORE_OR_REGISTER_AGAIN } from "../../protocol/refusals/files";
import { registrySchema, type RegistryEntry } from "../../protocol/schemas/registry";
import { PLATFORM } from "../files/disk";
import { readJson } from "../files/json-file";
import { identityOf, recognizer } from "../repository/identity";
import type { Places } from "./places";

export function registryPath({ store }: Places): string {
  return join(store, "projects.json");
}

export function readRegistry(places: Places): RegistryEntry[] {
  return readJson(registryPath(places), registrySchema, stated(RESTORE_OR_REGISTER_AGAIN))?.projects ?? [];
}

export function entryAt(registry: RegistryEntry[], root: string): RegistryEntry | undefined {
  const key = pathKey(root, PLATFORM);
  return registry.find((entry) => entry.roots.some((known) => pathKey(known, PLATFORM) === key) && isAt(entry, root));
}

/** Undefined while its repository is not where it was. */
export function rootOf(entry: RegistryEntry): string | undefined {
  return entry.roots.find((root) => existsSync(root) && isAt(entry, root));
}

/** A new folder in the old place may hold a fresh clone, or another repository. */
function isAt(entry: RegistryEntry, root: string): boolean {
  const { identity, firstCommit, remote } = entry;
  return (firstCommit ?? remote) === undefined || identity === identityOf(root) || recognizer(root)(entry);
}
