import { standingIn, type Standing } from "../actions/reading/standing";
import { statusOf } from "../actions/reading/status";
import { sessionWording } from "../actions/wording";
import { refreshed, type Site } from "../store/projects/project";
import type { CommandRun } from "./command";

export function standingOf({ session }: CommandRun, site: Site, id: string): Standing {
  const present = refreshed(site);
  return standingIn(present, statusOf(present, session), id, sessionWording(site.project.places, session));
}
