import { nearestOf } from "../hook-bridge/protocol/notes/misspelling";
import { slugOf } from "../hook-bridge/protocol/project-name";
import type { ProjectView } from "../hook-bridge/protocol/views/project";
import { WORDS } from "./strings";

const MOST_SUGGESTED = 8;

/** A sentence for each name that no project has, with what may be meant. */
export function unknownProjects(names: string[], projects: ProjectView[]): string[] {
  const known = projects.map(({ name }) => name);
  const slugs = new Set(known.map(slugOf));
  return names
    .filter((name) => !slugs.has(slugOf(name)))
    .map((name) => {
      const nearest = nearestOf(known)(name);
      return WORDS.unknownProject(name, nearest === undefined ? known.slice(0, MOST_SUGGESTED) : [nearest]);
    });
}
