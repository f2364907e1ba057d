import type { Places } from "../store/projects/places";
import { projectNamed, type Project } from "../store/projects/project";
import { readRegistry } from "../store/projects/registry";

export function findProject(places: Places, name: string): Project {
  return projectNamed(places, readRegistry(places), name);
}
