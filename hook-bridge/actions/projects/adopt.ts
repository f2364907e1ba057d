// Hooks load this on demand: they need the lock library only the first time that they meet a project.
import { hasLostFolder } from "../../store/projects/namesakes";
import { projectAt, type Project } from "../../store/projects/project";
import { readRegistry } from "../../store/projects/registry";
import { leaveFolder } from "./leave-folder";
import { recordRepository } from "./record-repository";
import { followRename } from "./rename";
import { furnish, registerProject } from "./register";

/** Registers a project that is on, brings its entry up to date, and gives it its artifacts. */
export async function adopt(given: Project, withArtifacts: boolean): Promise<Project> {
  const { places, entry, foundIn } = await registerProject(given);
  if (entry) await followRename(places, entry);
  const found = projectAt(places, readRegistry(places), given.root);
  const project = { ...(hasLostFolder(found) ? await leaveFolder(found) : found), foundIn };
  if (withArtifacts && !project.hasArtifacts) return furnish(project);
  return given.entry ? recordRepository(project) : project;
}
