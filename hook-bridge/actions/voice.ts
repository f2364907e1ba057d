import { basename, join } from "node:path";
import type { Standing } from "../protocol/gate";
import type { Voice } from "../protocol/next-step";
import type { Settings } from "../protocol/records";
import { reviewLink } from "../protocol/review";
import { shellWord } from "../protocol/words";
import { unbridgedPlans } from "../store/plan-files";
import type { Places } from "../store/places";
import type { Project, Site } from "../store/project";

export function voiceOf(site: Site, settings: Settings, { bound }: Standing, onPath = true): Voice {
  return {
    pace: onPath ? "pace" : shellWord(paceProgram(site.project.places).replaceAll("\\", "/")),
    approval: settings.approval,
    unbridged: bound ? [] : unbridgedPlans(site),
  };
}

export function paceProgram({ bridge }: Places): string {
  return join(bridge, "bin", "pace");
}

/** For the person. Undefined without a vault. */
export function reviewInvitation({ name, places: { vault } }: Project, id: string): string | undefined {
  return vault && `Review ${id} in Obsidian: ${reviewLink(basename(vault), name, id)}`;
}
