// Which project a repository gets when it is not registered at its present place.
import { basename } from "node:path";
import { MOST_NAME_LENGTH, paceflowSlugOf, sameName, slugOf } from "../../protocol/project-name";
import type { Repository } from "../../protocol/repository";
import type { RegistryEntry } from "../../protocol/schemas/registry";
import { identityOf, recognizer } from "../repository/identity";
import type { Places } from "./places";
import { rootOf } from "./registry";
import { projectFolderNames, readLink } from "./vault-folders";

type Candidate = Repository & { name: string; identity?: string };

/** The project that it was before it moved, or that it is on another computer. In doubt, a name of its own. */
export function nameFor({ vault }: Places, registry: RegistryEntry[], root: string): string {
  const folders = projectFolderNames(vault)
    .filter((name) => !registry.some((entry) => sameName(entry.name, name)))
    .map((name) => ({ name, link: vault === undefined ? undefined : readLink(vault, name) }));
  // An entry without a root was unlinked by the person.
  const candidates: Candidate[] = [
    ...registry.filter((entry) => entry.roots.length > 0 && rootOf(entry) === undefined),
    ...folders.flatMap(({ name, link }) =>
      link && !registry.some(({ id }) => id === link.id) ? [{ ...link, name }] : [],
    ),
  ];
  const slug = slugOf([...basename(root)].slice(0, MOST_NAME_LENGTH).join(""));
  const known = recognized(candidates, root, slug);
  if (known) return known.name;

  // A folder without a link note, as PACEflow makes them, has nothing but its name to go by.
  for (const wanted of [slugOf(basename(root)), paceflowSlugOf(basename(root))]) {
    const folder = folders.find(({ name }) => sameName(name, wanted));
    if (folder && !folder.link) return folder.name;
    if (folder || registry.some(({ name }) => sameName(name, wanted))) break;
  }
  return freeName(slug, [...registry, ...folders]);
}

export function freeName(wanted: string, taken: { name: string }[]): string {
  let free = wanted;
  for (let suffix = 2; taken.some(({ name }) => sameName(name, free)); suffix++) free = `${wanted}-${suffix}`;
  return free;
}

function recognized(candidates: Candidate[], root: string, slug: string): Candidate | undefined {
  if (candidates.length === 0) return undefined;
  const identity = identityOf(root);
  const sameFolder = candidates.find((candidate) => identity !== undefined && candidate.identity === identity);
  if (sameFolder) return sameFolder;
  // Two clones of one repository are two projects, and only their names tell them apart.
  const clones = candidates.filter(recognizer(root));
  return clones.length === 1 ? clones[0] : clones.find(({ name }) => sameName(name, slug));
}
