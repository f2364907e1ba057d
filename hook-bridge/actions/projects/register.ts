// Brings a project into being, and changes its entry in the registry.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ARTIFACTS } from "../../protocol/plan/change";
import { refusal } from "../../protocol/refusal";
import { MOVE_CLASHES, NO_VAULT_TO_MOVE_INTO, NOT_LINKED } from "../../protocol/refusals/projects";
import type { RegistryEntry } from "../../protocol/schemas/registry";
import { readText } from "../../store/files/disk";
import { writeText } from "../../store/files/durable";
import { withLock } from "../../store/files/lock";
import { artifactPath, requireOurLayout, requirePlanFiles } from "../../store/projects/artifacts";
import { followMove } from "../../store/projects/moved-root";
import type { Places } from "../../store/projects/places";
import { holdsArtifacts, isLinked, projectAt, type Project } from "../../store/projects/project";
import { nameFor } from "../../store/projects/recognition";
import { entryAt } from "../../store/projects/registry";
import { readSettings } from "../../store/projects/settings";
import { artifactTemplate } from "../../store/projects/templates";
import { projectsFolder } from "../../store/projects/vault-folders";
import { identityOf } from "../../store/repository/identity";
import { recordRepository } from "./record-repository";
import { editRegistry, withEntry } from "./registry-edits";

function requireLinked(project: Project): void {
  if (!isLinked(project)) {
    throw refusal(NOT_LINKED, { name: project.name });
  }
}

/** Enters the project in the registry if it is not there, and applies `change` to its entry. */
export async function registerProject(project: Project, change?: Partial<RegistryEntry>): Promise<Project> {
  requireLinked(project);
  if (project.entry && !change) return project;
  const { places, root, foundIn } = project;
  const registry = await editRegistry(places, (known) => {
    const entry = entryAt(known, root) ?? movedHere(places, known, root);
    return withEntry(known, { ...entry, ...change });
  });
  const registered = { ...projectAt(places, registry, root), foundIn };
  return project.entry ? registered : recordRepository(registered);
}

function movedHere(places: Places, registry: RegistryEntry[], root: string): RegistryEntry {
  const name = nameFor(places, registry, root);
  const earlier = registry.find((entry) => entry.name === name);
  followMove(places, earlier, root);
  return { ...earlier, name, roots: [root], identity: identityOf(root) };
}

/** Creates the artifacts that are missing. One that exists is never touched. */
export function scaffold(project: Project): void {
  requirePlanFiles(project);
  requireOurLayout(project);
  const { language } = readSettings(project.places);
  for (const name of ARTIFACTS.filter((artifact) => !existsSync(artifactPath(project, artifact)))) {
    writeText(artifactPath(project, name), artifactTemplate(name, language, project.name));
  }
}

/** Gives a registered project its artifacts, and its link note. */
export async function furnish(project: Project): Promise<Project> {
  await withLock(project.store, () => scaffold(project));
  return recordRepository({ ...project, hasArtifacts: true });
}

/** Copies first and deletes after, so that a crash leaves two copies and never none. */
export async function moveIntoVault(project: Project): Promise<void> {
  const { vault } = project.places;
  if (vault === undefined) throw refusal(NO_VAULT_TO_MOVE_INTO);
  requireOurLayout(project);
  const registered = await registerProject(project);
  const folder = join(projectsFolder(vault), registered.name);
  // After a crash the vault already counts as their place, while some are still only in the root.
  const { root } = registered;
  if (folder === root || !holdsArtifacts(root)) return;

  await withLock(registered.store, () => {
    const files = ARTIFACTS.flatMap((name) => {
      const text = readText(join(root, name));
      return text === undefined ? [] : [{ name, text, there: readText(join(folder, name)) }];
    });
    const clash = files.find(({ text, there }) => there !== undefined && there !== text);
    if (clash) throw refusal(MOVE_CLASHES, { path: join(folder, clash.name) });
    for (const { name, text } of files) writeText(join(folder, name), text);
    for (const { name } of files) rmSync(join(root, name));
  });
  await recordRepository({ ...registered, artifacts: folder });
}
