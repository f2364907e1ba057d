// A project's name is that of its folder in the vault. The folder moves first, and the store follows it.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { LINK_NOTE } from "../../protocol/artifacts/link-note";
import { isGenerated } from "../../protocol/messages/overview";
import { nameFrom, sameName } from "../../protocol/project-name";
import { refusal } from "../../protocol/refusal";
import { NAME_IN_USE } from "../../protocol/refusals/projects";
import type { RegistryEntry } from "../../protocol/schemas/registry";
import { readOrEmpty } from "../../store/files/disk";
import { movePath } from "../../store/files/move-path";
import type { Places } from "../../store/projects/places";
import { projectNamed, projectStore } from "../../store/projects/project";
import { freeName } from "../../store/projects/recognition";
import { readRegistry } from "../../store/projects/registry";
import { projectFolderNames, projectsFolder, renamedTo } from "../../store/projects/vault-folders";
import { forwardLetters } from "../../store/sessions/inbox";
import { sessionIds } from "../../store/sessions/sessions";
import { sessionOf } from "../../store/sessions/transitions";
import { keepOverview } from "../notes/overview";
import { editRegistry } from "./registry-edits";

/** The name that `typed` gives, if project `from` may have it. */
export function nameToTake(places: Places, from: string, typed: string): string {
  const name = nameFrom(typed);
  const others = [...readRegistry(places).map((entry) => entry.name), ...projectFolderNames(places.vault)];
  if (others.some((other) => other !== from && sameName(other, name))) {
    throw refusal(NAME_IN_USE, { name });
  }
  return name;
}

/** For a project whose folder in the vault, if it has one, is called `to` already. */
export async function renameProject(places: Places, from: string, to: string): Promise<void> {
  const registry = await editRegistry(places, (known) => {
    // Before the store has the new name: whoever then reads it would start an overview of that name.
    renameOverview(projectNamed(places, known, to).artifacts, from, to);
    if (from === to || !known.some(({ name }) => name === from)) return known;
    // An entry that still has the name lost its folder, and keeps its record under another.
    const isHeld = known.some(({ name }) => name === to);
    return renamed(places, isHeld ? renamed(places, known, to, freeName(to, known)) : known, from, to);
  });
  keepOverview(projectNamed(places, registry, to));
}

export async function followRename(places: Places, entry: RegistryEntry): Promise<void> {
  const name = renamedTo(places.vault, entry);
  if (name !== undefined) await renameProject(places, entry.name, name);
}

/** For every project whose link note has left its folder. A sync may leave the folder itself behind. */
export async function followRenames(places: Places): Promise<void> {
  if (places.vault === undefined) return;
  const folder = projectsFolder(places.vault);
  const gone = readRegistry(places).filter(({ name }) => !existsSync(join(folder, name, LINK_NOTE)));
  for (const entry of gone) await followRename(places, entry);
}

function renameOverview(folder: string, from: string, to: string): void {
  const [before, after] = [join(folder, `${from}.md`), join(folder, `${to}.md`)];
  if (isGenerated(readOrEmpty(before)) && !existsSync(after)) movePath(before, after);
}

/** Moves its store and its sessions to the new name. */
export function renamed(places: Places, registry: RegistryEntry[], from: string, to: string): RegistryEntry[] {
  const [before, after] = [projectStore(places, from), projectStore(places, to)];
  if (existsSync(before)) {
    // What a forgotten project of that name left is not this one's.
    if (!sameName(from, to)) rmSync(after, { recursive: true, force: true });
    movePath(before, after);
  }
  for (const id of sessionIds(places)) sessionOf(places, id).followProject(from, to);
  forwardLetters(places, from, to);
  const formerNames = ({ formerNames: names = [] }: RegistryEntry): string[] =>
    [...names, from].filter((name) => name !== to);
  return registry.map((entry) =>
    entry.name === from ? { ...entry, name: to, formerNames: formerNames(entry) } : entry,
  );
}
