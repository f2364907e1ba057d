// Keeps what is known of a project's repository up to date: in its entry for this computer, and in the vault for others.
import { join } from "node:path";
import { LINK_NOTE, linkNoteText, type Link } from "../../protocol/artifacts/link-note";
import type { RegistryEntry } from "../../protocol/schemas/registry";
import { isUnwritable } from "../../store/files/disk";
import { writeText } from "../../store/files/durable";
import { missingPlanFiles } from "../../store/projects/artifacts";
import { hasLostFolder } from "../../store/projects/namesakes";
import type { Places } from "../../store/projects/places";
import { allProjects, projectAt, type Project } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { isSettled } from "../../store/projects/settled";
import { projectsFolder, readLink } from "../../store/projects/vault-folders";
import { identityOf, repositoryAt } from "../../store/repository/identity";
import { editRegistry, withEntry } from "./registry-edits";

/** On a full or read-only disk it is left for a later time. */
export async function recordRepository(project: Project): Promise<Project> {
  const { places, root, name, entry } = project;
  if (!entry) return project;
  const facts = { ...repositoryAt(root, entry), identity: identityOf(root) };
  const registry = await editRegistry(places, (known) => {
    const present = known.find((each) => each.name === name);
    return present ? withEntry(known, { ...present, ...facts, id: keepLinkNote(project, present, facts) }) : known;
  }).catch((error: unknown) => {
    if (!isUnwritable(error)) throw error;
  });
  return registry ? { ...projectAt(places, registry, root), foundIn: project.foundIn } : project;
}

/** For all that are on this computer. Otherwise each waits for its next session. */
export async function recordRepositories(places: Places): Promise<void> {
  for (const project of allProjects(places)) if (!isSettled(project)) await recordRepository(project);
}

export function writeLink(places: Places, name: string, link: Link): void {
  if (places.vault === undefined) return;
  writeText(join(projectsFolder(places.vault), name, LINK_NOTE), linkNoteText(link, readSettings(places).language));
}

/** Gives the project's ID. Once written, the note changes only with the repository that it describes. */
function keepLinkNote(project: Project, entry: RegistryEntry, facts: Omit<Link, "id">): string | undefined {
  const { places, name, root, artifacts } = project;
  if (places.vault === undefined || artifacts === root || missingPlanFiles(project).length > 0) return entry.id;
  if (artifacts !== join(projectsFolder(places.vault), name) || hasLostFolder(project)) return entry.id;
  const link = readLink(places.vault, name);
  const id = link?.id ?? entry.id ?? crypto.randomUUID();
  const isBlank = (link?.firstCommit ?? link?.remote) === undefined;
  const wasOurs = link?.firstCommit === entry.firstCommit && link?.remote === entry.remote;
  const differs = link?.firstCommit !== facts.firstCommit || link?.remote !== facts.remote;
  if (!link || (differs && (isBlank || wasOurs))) writeLink(places, name, { ...facts, id });
  return id;
}
