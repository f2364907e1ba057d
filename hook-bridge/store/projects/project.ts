import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { dirname, join } from "node:path";
import { isPaceShaped } from "../../protocol/artifacts/shape";
import { samePath, within } from "../../protocol/paths";
import { ARTIFACTS } from "../../protocol/plan/change";
import type { RegistryEntry } from "../../protocol/schemas/registry";
import { isFile, PLATFORM } from "../files/disk";
import { checkoutOf } from "../repository/checkout";
import { requireVault, type Places } from "./places";
import { nameFor } from "./recognition";
import { entryAt, readRegistry, rootOf } from "./registry";
import { projectFolderNames, projectsFolder, renamedTo, spelledIn } from "./vault-folders";

export interface Project {
  name: string;
  /** For a vault folder that no repository is linked to, that folder. */
  root: string;
  /** The folder of the five artifacts. */
  artifacts: string;
  hasArtifacts: boolean;
  /** Its own folder in the store. */
  store: string;
  /** Undefined until it is registered with this root. */
  entry: RegistryEntry | undefined;
  /** Its entry while that names another root: the repository has moved, or is not on this computer. */
  earlier: RegistryEntry | undefined;
  places: Places;
  /** The working tree through which it was found. A project that was asked for by name has none. */
  foundIn?: string;
}

/** A project, and the working tree in which scope and "ignored" are judged. */
export interface Site {
  project: Project;
  checkout: string;
}

/** The project that a real path belongs to. `startedIn` is the folder that the agent started in. */
export function siteOfPath(places: Places, path: string, startedIn: string | undefined): Site | undefined {
  requireVault(places);
  const registry = readRegistry(places);
  const [name, rest] = (places.vault && within(projectsFolder(places.vault), path, PLATFORM)?.split("/")) || [];
  if (name && (rest !== undefined || !isFile(path))) {
    const project = projectNamed(places, registry, name);
    return { project, checkout: project.root };
  }
  const tree = treeOf(places, path, startedIn, registry);
  return tree && siteAt(places, registry, tree);
}

function siteAt(
  places: Places,
  registry: RegistryEntry[],
  { root, checkout }: { root: string; checkout: string },
): Site {
  return { project: { ...projectAt(places, registry, root), foundIn: checkout }, checkout };
}

/** Without the registry, this still works when the store cannot be read. */
export function treeOf(
  { home }: Pick<Places, "home">,
  path: string,
  startedIn: string | undefined,
  registry: RegistryEntry[] = [],
): { root: string; checkout: string } | undefined {
  const git = checkoutOf(path);
  // A home folder under git holds dotfiles, not every folder below it.
  if (git && git.folder !== home) return { root: git.main, checkout: git.folder };
  for (let folder = path; folder !== dirname(folder); folder = dirname(folder)) {
    const started = startedIn !== undefined && samePath(startedIn, folder, PLATFORM);
    if (started || (folder !== home && entryAt(registry, folder))) return { root: folder, checkout: folder };
  }
}

export function projectAt(places: Places, registry: RegistryEntry[], root: string): Project {
  const entry = entryAt(registry, root);
  if (entry) return projectOf(places, entry.name, root, entry);
  const name = nameFor(places, registry, root);
  const earlier = registry.find((known) => known.name === name);
  return projectOf(places, name, root, undefined, earlier);
}

export function projectNamed(places: Places, registry: RegistryEntry[], name: string): Project {
  const entry = registry.find((known) => pathEqual(known.name, name));
  const root = entry && rootOf(entry);
  if (entry && root !== undefined) return projectOf(places, entry.name, root, entry);
  const folder = join(projectsFolder(places.vault ?? places.store), name);
  const own = entryAt(registry, folder);
  return projectOf(places, own?.name ?? name, folder, own, own ? undefined : entry);
}

/** Those registered on this machine, and the vault's other project folders. */
export function allProjects(places: Places): Project[] {
  const registry = readRegistry(places);
  return projectNames(places, registry)
    .map((name) => projectNamed(places, registry, name))
    .filter(exists);
}

/** Some may be folders of the person's own, which `exists` tells. */
export function projectNames({ vault }: Places, registry: RegistryEntry[]): string[] {
  return [...new Set([...registry.map(({ name }) => name), ...projectFolderNames(vault)])].sort();
}

export function exists({ entry, hasArtifacts }: Project): boolean {
  return entry !== undefined || hasArtifacts;
}

/** Whether it has code on this machine. A folder of the vault's `projects` has, if it is a repository itself. */
export function isLinked({ root, entry, places: { vault } }: Project): boolean {
  if (entry || vault === undefined) return true;
  return within(projectsFolder(vault), root, PLATFORM) === undefined || existsSync(join(root, ".git"));
}

export function projectStore({ store }: Places, name: string): string {
  return join(store, "projects", name);
}

function pathEqual(one: string, other: string): boolean {
  return one === other || (PLATFORM !== "linux" && samePath(one, other, PLATFORM));
}

function projectOf(
  places: Places,
  name: string,
  root: string,
  entry: RegistryEntry | undefined,
  earlier?: RegistryEntry,
): Project {
  const { vault } = places;
  const inVault = (folder: string): string => (vault === undefined ? root : join(projectsFolder(vault), folder));
  const usual = inVault(name);
  let holding = [usual, root].find(holdsArtifacts);
  // The store follows a renamed folder at the next start. Until then, work goes on in that folder.
  const known = entry ?? earlier;
  const renamed = holding === undefined && known ? renamedTo(vault, known) : undefined;
  if (renamed !== undefined) holding = inVault(renamed);
  const store = projectStore(places, name);
  return {
    name,
    root,
    artifacts: holding ?? usual,
    hasArtifacts: holding !== undefined,
    store,
    entry,
    earlier,
    places,
  };
}

export function holdsArtifacts(folder: string): boolean {
  const files = ARTIFACTS.filter((name) => name !== "spec.md").map((name) => `${folder}/${name}`);
  // The first lines nearly always tell.
  return files.some((path) => isFile(path) && [2048, 65_536].some((size) => isPaceShaped(openingOf(path, size))));
}

function openingOf(path: string, size: number): string {
  const bytes = Buffer.allocUnsafe(size);
  const descriptor = openSync(path, "r");
  try {
    return bytes.toString("utf8", 0, readSync(descriptor, bytes, 0, bytes.length, 0));
  } finally {
    closeSync(descriptor);
  }
}

/** The same site, after an action that may have registered it or created its artifacts. */
export function refreshed({ project: { places, root }, checkout }: Site): Site {
  return siteAt(places, readRegistry(places), { root, checkout });
}

/** Where its folder is, or would be, from the vault's root. */
export function vaultFolderOf({ name, places: { vault } }: Project): string {
  return `${vault === undefined ? "projects" : spelledIn(vault, "projects")}/${name}`;
}
