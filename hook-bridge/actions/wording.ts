import { basename, join } from "node:path";
import type { Abilities } from "../protocol/agents";
import type { Wording } from "../protocol/messages/next-step";
import { reviewLink } from "../protocol/messages/review";
import type { GateState } from "../protocol/rules/gate";
import type { Session } from "../protocol/schemas/session";
import type { Settings } from "../protocol/schemas/settings";
import { shellWord } from "../protocol/words";
import type { Places } from "../store/projects/places";
import { unbridgedPlans } from "../store/projects/plan-files";
import type { Project, Site } from "../store/projects/project";
import { readSettings } from "../store/projects/settings";
import { readSession } from "../store/sessions/sessions";

/** With no agent at hand, as in a person's own terminal, every way to answer is named. */
const EVERY_WAY: Abilities = { ask: true, wake: true, type: true };

/** For a session whose shell has `pace`. */
export function plainWording({ approval }: Settings, { agent }: Session): Wording {
  return { pace: "pace", approval, can: agent?.can ?? EVERY_WAY };
}

/** The same, for a program that has read neither the settings nor the session. */
export function sessionWording(places: Places, session: string | undefined): Wording {
  return plainWording(readSettings(places), readSession(places, session));
}

export function wordingFor(site: Site, plain: Wording, { bound }: GateState, onPath = true): Wording {
  return {
    ...plain,
    pace: onPath ? "pace" : shellWord(paceProgram(site.project.places).replaceAll("\\", "/")),
    unbridged: bound ? [] : unbridgedPlans(site),
  };
}

export function paceProgram({ bridge }: Pick<Places, "bridge">): string {
  return join(bridge, "bin", "pace");
}

/** For the person. Undefined without a vault. */
export function reviewInvitation({ name, places: { vault } }: Project, id: string): string | undefined {
  return vault && `Review ${id} in Obsidian: ${reviewLink(basename(vault), name, id)}`;
}
