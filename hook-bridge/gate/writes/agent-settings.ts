// Tells the files that register an agent's hooks. Each installed agent's are guarded, whichever of them writes.
import { samePath, within } from "../../protocol/paths";
import type { Target } from "../../protocol/rules/attempt";
import { PLATFORM, realPath } from "../../store/files/disk";
import type { Site } from "../../store/projects/project";
import type { GatedAgent } from "../agent";
import type { Call } from "../call";

/** The person's own settings. They are guarded everywhere, also where PACE is off. */
export function userSettingsTarget(call: Call, path: string): Target | undefined {
  for (const { agent, folder } of installedAgents(call)) {
    const file = agent.settings.userFiles(folder).find((each) => samePath(realPath(each), path, PLATFORM));
    if (file) return settingsTarget(call, agent, file);
  }
}

export function projectSettingsTarget(call: Call, site: Site, path: string): Target | undefined {
  const names = [site.project.root, site.checkout, call.startedIn].map((root) => within(root, path, PLATFORM) ?? "");
  const owner = installedAgents(call).find(({ agent }) => names.some((name) => agent.settings.projectFiles.test(name)));
  return owner && settingsTarget(call, owner.agent, path);
}

function installedAgents({ agent: caller, agents, places }: Call): { agent: GatedAgent; folder: string }[] {
  return agents.flatMap((agent) => {
    const folder = places.agentFolders?.[agent.id] ?? (agent.id === caller.id ? places.config : undefined);
    return folder === undefined ? [] : [{ agent, folder }];
  });
}

function settingsTarget({ hookEntry }: Call, agent: GatedAgent, path: string): Target {
  const weakening = agent.settings.weakening;
  return { kind: "settings", weakening: (before, after) => weakening({ path, before, after }, hookEntry) };
}
