// A person's say in which repository a project is for.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { within } from "../../protocol/paths";
import { nameFrom } from "../../protocol/project-name";
import { refusal } from "../../protocol/refusal";
import { NAME_OF_OTHER_PROJECT, NOT_A_FOLDER, PROJECT_ALREADY } from "../../protocol/refusals/projects";
import type { RegistryEntry } from "../../protocol/schemas/registry";
import type { LinkWarning } from "../../protocol/views/project";
import { entriesOf, isFolder, PLATFORM, realPath } from "../../store/files/disk";
import { followMove } from "../../store/projects/moved-root";
import type { Places } from "../../store/projects/places";
import { projectAt, type Project } from "../../store/projects/project";
import { nameFor } from "../../store/projects/recognition";
import { entryAt, readRegistry, rootOf } from "../../store/projects/registry";
import { projectFolderNames, readLink } from "../../store/projects/vault-folders";
import { checkoutOf } from "../../store/repository/checkout";
import { identityOf, repositoryAt } from "../../store/repository/identity";
import { furnish } from "./register";
import { writeLink } from "./record-repository";
import { editRegistry, withEntry } from "./registry-edits";

/** Makes `folder` a project that is on. `typed` may name a vault folder with no repository yet. */
export function createProject(places: Places, folder: string, typed?: string): Promise<Project> {
  const root = rootFor(places, folder);
  const registry = readRegistry(places);
  const known = entryAt(registry, root);
  const wanted = typed && (projectFolderNames(places.vault).includes(typed) ? typed : nameFrom(typed));
  const name = wanted || (known?.name ?? nameFor(places, registry, root));
  if (known && known.name !== name) throw refusal(PROJECT_ALREADY, { root, name: known.name });
  const namesake = registry.find((entry) => entry.name === name);
  const taken = !known && namesake && rootOf(namesake);
  if (taken) throw refusal(NAME_OF_OTHER_PROJECT, { name, root: taken });
  return linkProject(places, name, root);
}

/** The project that `folder` had until now is left unlinked. Approvals stay with the folder that they were given for. */
export async function linkProject(places: Places, name: string, folder: string): Promise<Project> {
  const root = rootFor(places, folder);
  const facts = { ...repositoryAt(root), identity: identityOf(root) };
  const registry = await editRegistry(places, (known) => {
    const holder = entryAt(known, root);
    const others = holder && holder.name !== name ? unlinked(places, known, holder) : known;
    const link = places.vault === undefined ? undefined : readLink(places.vault, name);
    if (link && holder?.name !== name) writeLink(places, name, { ...facts, id: link.id });
    const entry = known.find((each) => each.name === name);
    followMove(places, entry, root);
    const id = link?.id ?? entry?.id;
    const pausedUntil = holder === entry ? entry?.pausedUntil : undefined;
    return withEntry(others, { ...entry, ...facts, name, id, roots: [root], switched: "on", pausedUntil });
  });
  return furnish(projectAt(places, registry, root));
}

/** Nothing is deleted. The repository gets a project of its own when it is next opened. */
export async function unlinkProject(places: Places, name: string): Promise<void> {
  await editRegistry(places, (registry) => {
    const entry = registry.find((each) => each.name === name);
    return entry ? unlinked(places, registry, entry) : registry;
  });
}

/** Why a person may not mean to link `folder`. `name` is the project that it would be linked to. */
export function linkWarning(places: Places, folder: string, name?: string): LinkWarning | undefined {
  const root = rootFor(places, folder);
  const holder = entryAt(readRegistry(places), root);
  if (holder) return name === undefined || holder.name === name ? undefined : { kind: "taken", root, by: holder.name };
  if (within(root, places.home, PLATFORM) !== undefined) return { kind: "home", root };
  if (places.vault !== undefined && within(root, places.vault, PLATFORM) !== undefined) return { kind: "vault", root };
  return !existsSync(join(root, ".git")) && holdsRepository(root, 2) ? { kind: "repositories", root } : undefined;
}

function holdsRepository(folder: string, depth: number): boolean {
  return entriesOf(folder)
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith(".") && entry.name !== "node_modules")
    .map(({ name }) => join(folder, name))
    .some((inner) => existsSync(join(inner, ".git")) || (depth > 1 && holdsRepository(inner, depth - 1)));
}

function rootFor({ home }: Places, folder: string): string {
  if (!isFolder(folder)) throw refusal(NOT_A_FOLDER, { folder });
  const git = checkoutOf(realPath(folder));
  return git && git.folder !== home ? git.main : realPath(folder);
}

/** The entry stays without a root, so that no repository takes the vault's folder by itself. */
function unlinked(places: Places, registry: RegistryEntry[], entry: RegistryEntry): RegistryEntry[] {
  const { name, id } = entry;
  if (places.vault === undefined || !projectFolderNames(places.vault).includes(name)) {
    return registry.filter((other) => other !== entry);
  }
  const link = readLink(places.vault, name);
  if (link && link.firstCommit === entry.firstCommit && link.remote === entry.remote) {
    writeLink(places, name, { id: link.id });
  }
  return withEntry(registry, { name, id, roots: [], formerNames: entry.formerNames });
}
