// The one way in which the registry is written.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RegistryEntry } from "../../protocol/schemas/registry";
import { ifWritable } from "../../store/files/disk";
import { writeJson, writeText } from "../../store/files/durable";
import { withLock } from "../../store/files/lock";
import { INSTALL_FILE, newInstall, readInstall } from "../../store/projects/install-id";
import { followInstall, requireVault, type Places } from "../../store/projects/places";
import { readRegistry, registryPath } from "../../store/projects/registry";

export function openStore(places: Places): void {
  requireVault(places);
  // The package's `pace` can be used before the bridge is installed.
  if (places.vault !== undefined && !readInstall(places.data)) writeJson(join(places.data, INSTALL_FILE), newInstall());
  followInstall(places);
  const ignore = join(places.sharedStore, ".gitignore");
  if (!existsSync(ignore)) writeText(ignore, "*\n");
}

/** `edit` runs under the store's lock. Gives the registry as it is afterwards. */
export async function editRegistry(
  places: Places,
  edit: (registry: RegistryEntry[]) => RegistryEntry[],
): Promise<RegistryEntry[]> {
  openStore(places);
  const projects = await withLock(places.store, () => {
    const before = readRegistry(places);
    const after = edit(before);
    if (JSON.stringify(after) !== JSON.stringify(before)) writeJson(registryPath(places), { projects: after });
    return after;
  });
  if (projects.some(({ id }) => id !== undefined)) rememberVault(places);
  return projects;
}

export function withEntry(registry: RegistryEntry[], entry: RegistryEntry): RegistryEntry[] {
  const isKnown = registry.some(({ name }) => name === entry.name);
  return isKnown ? registry.map((other) => (other.name === entry.name ? entry : other)) : [...registry, entry];
}

/** Only what is kept outside a vault can tell an empty mount point from a new vault. */
function rememberVault({ data, vault }: Places): void {
  const install = readInstall(data);
  if (!install || vault === undefined || install.vaults?.includes(vault)) return;
  ifWritable(() => writeJson(join(data, INSTALL_FILE), { ...install, vaults: [...(install.vaults ?? []), vault] }));
}
