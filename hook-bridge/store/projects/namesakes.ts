// Two computers can each give one name to a different repository before they sync. The link note that is left decides.
import { join } from "node:path";
import { recognizer } from "../repository/identity";
import type { Project } from "./project";
import { projectsFolder, readLink } from "./vault-folders";

/** True if the project's folder in the vault has turned out to be another repository's. */
export function hasLostFolder({ entry, name, root, artifacts, places: { vault } }: Project): boolean {
  if (!entry || vault === undefined || artifacts === root) return false;
  const link = readLink(vault, name);
  if (!link || link.id === entry.id || (link.firstCommit ?? link.remote) === undefined) return false;
  return artifacts === join(projectsFolder(vault), name) && !recognizer(root)(link);
}
