// Whether anything is still as an earlier release left it. Every hook asks, so this reads little.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../../protocol/json";
import { BRIDGE_CONFIG } from "../../protocol/schemas/bridge-config";
import { digestOf } from "../../protocol/words";
import { namesIn, readOrEmpty } from "../files/disk";
import { HOOK_LOG, INSTALL_FILE } from "../projects/install-id";
import type { Places } from "../projects/places";
import { registryPath } from "../projects/registry";

type Folders = Pick<Places, "bridge" | "data">;

export function isMigrationDue(places: Places): boolean {
  return (
    existsSync(join(places.bridge, INSTALL_FILE)) ||
    hasNoIdYet(places) ||
    isStoreShared(places) ||
    isStoreInFormat1(places) ||
    existsSync(copiesFolder(places))
  );
}

export function isFormat1(value: unknown): value is object {
  return typeof value === "object" && value !== null && "version" in value && value.version === 1;
}

/** The hooks of an earlier release are installed, and still need their files as they are. */
export function isBridgeEarlier({ bridge }: Folders): boolean {
  return isFileInFormat1(join(bridge, BRIDGE_CONFIG));
}

/** Release 0.1.0 ran here, and gave its install no ID. PACEflow has a log of the same name, which is not JSON. */
export function hasNoIdYet(folders: Folders): boolean {
  const { bridge, data } = folders;
  if ([data, bridge].some((folder) => existsSync(join(folder, INSTALL_FILE)))) return false;
  const logged = readOrEmpty(join(bridge, HOOK_LOG)).includes('{"version":1,');
  return logged || isBridgeEarlier(folders) || existsSync(join(bridge, "state"));
}

/** It exists on a computer that once ran release 0.1.0, which kept every computer's store in `.pace` itself. */
export function firstReleaseMark({ data }: Folders): string {
  return join(data, "ran-0.1.0");
}

/** What this computer stored with 0.1.0 is still there, since it has no folder of its own in this vault. */
export function isStoreShared(places: Places): boolean {
  const { store, sharedStore } = places;
  return (
    !existsSync(store) &&
    existsSync(firstReleaseMark(places)) &&
    existsSync(registryPath({ ...places, store: sharedStore }))
  );
}

/** The registry speaks for the whole store. Where it is damaged or was deleted, the changes' records do. */
export function isStoreInFormat1(places: Places): boolean {
  const registry = parseJson(readOrEmpty(registryPath(places)));
  if (registry !== undefined) return isFormat1(registry);
  const projects = join(places.store, "projects");
  const folders = namesIn(projects).flatMap((name) => ["changes", "closed"].map((kind) => join(projects, name, kind)));
  return folders.some((folder) =>
    namesIn(folder).some((name) => /^[\w-]+\.json$/.test(name) && isFileInFormat1(join(folder, name))),
  );
}

/** Holds the converted copy of this store until that is in place. */
export function copiesFolder({ data, store }: Places): string {
  return join(data, `migration-${digestOf(store)}`);
}

function isFileInFormat1(path: string): boolean {
  return isFormat1(parseJson(readOrEmpty(path)));
}
