import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readClientSettings } from "../agents/hook-settings";
import { withOurHooks, withoutOurHooks } from "../agents/registration";
import type { AgentId } from "../protocol/agents";
import type { Environment } from "../protocol/environment";
import { refusal } from "../protocol/refusal";
import { INSTALL_PROBLEMS } from "../protocol/refusals/setup";
import { BRIDGE_CONFIG } from "../protocol/schemas/bridge-config";
import type { Removal } from "../protocol/views/setup";
import { unpairAll } from "../store/devices/unpair-all";
import { isFile, namesIn, readOrEmpty, realPath } from "../store/files/disk";
import { INSTALL_FILE, readInstall } from "../store/projects/install-id";
import { SKILLS } from "../store/projects/places";
import { BRIDGE_FILES, configSteps } from "./bridge-files";
import { agentFolders, installedAgents, lastBridgeConfig, layoutOf, placesIn, type Layout } from "./layout";
import { readSettingsFile } from "./settings-file";
import { isPersonal, skillPath } from "./skills";
import { changesOf, removeIfEmpty, removing, takeSteps, writing, type Step } from "./steps";

/**
 * Takes out the hooks and unedited skills of one agent or of all, and the bridge with the last. It runs no program, and
 * leaves artifacts, stores and this computer's data. `shipped` are a bundle's files, which tell our skills when the bridge has lost its copies.
 */
export async function uninstall(
  env: Environment,
  only?: AgentId,
  shipped: Record<string, string> = {},
): Promise<Removal> {
  const layout = layoutOf(env);
  const installed = installedAgents(env);
  // An install that has lost its hooks and its record may still have files in Claude Code's folder.
  const layouts = installed.length > 0 ? installed.map((agent) => layoutOf(env, agent)) : [layout];
  const staying = layouts.filter(({ agent }) => only !== undefined && agent !== only);
  const leaving = layouts.filter((each) => !staying.includes(each));
  if (leaving.length === 0) return { changes: [], keptSkills: [] };

  const skills = leaving.flatMap((own) =>
    SKILLS.map((name) => ({
      path: skillPath(own, name),
      personal: isPersonal(own, name, shipped[`skills/${name}.md`]),
    })),
  );
  const ours = skills.flatMap(({ path, personal }) => (personal ? [] : [path]));
  // The entry goes right after the settings change, so no ConfigChange hook is left to hold that back.
  const steps = [
    ...leaving.flatMap(settingsSteps),
    ...bridgeRemovalSteps(layout, staying),
    ...ours.flatMap((path) => removing("skill", path)),
  ];
  if (staying.length === 0) await unpairAll(placesIn({}, layout, undefined, lastBridgeConfig(layout)?.vault));
  takeSteps(steps);
  const folders = [...ours.map((path) => dirname(path)), ...leaving.map(({ config }) => join(config, "skills"))];
  if (steps.length > 0) [...folders, layout.bridge, layout.data, join(layout.config, "hooks")].forEach(removeIfEmpty);
  return { changes: changesOf(steps), keptSkills: skills.flatMap(({ path, personal }) => (personal ? [path] : [])) };
}

function bridgeRemovalSteps(layout: Layout, staying: Layout[]): Step[] {
  const { bridge, data } = layout;
  const record = lastBridgeConfig(layout);
  if (staying.length > 0) return record ? configSteps(layout, { ...record, agents: agentFolders(staying) }) : [];
  const own = [BRIDGE_CONFIG, ...(hasStored(layout) ? [] : [INSTALL_FILE])];
  const paths = [...BRIDGE_FILES.map((name) => join(bridge, name)), ...own.map((name) => join(data, name))];
  return paths.flatMap((path) => removing("bridge", path));
}

/** The install's ID stays as long as there is something to find again under it. */
function hasStored(layout: Layout): boolean {
  const record = lastBridgeConfig(layout);
  const { store } = placesIn({}, layout, undefined, record?.vault);
  const isUsed = namesIn(layout.data).some((name) => name !== BRIDGE_CONFIG && name !== INSTALL_FILE);
  return !record || isUsed || existsSync(store) || readInstall(layout.data)?.vaults !== undefined;
}

function settingsSteps(layout: Layout): Step[] {
  const { agent, settings, settingsBackup, entry } = layout;
  const { text = "", problem } = readSettingsFile(layout);
  // Once corrected, such a file would register a gate that is gone, and that blocks every edit.
  if (problem) throw refusal(INSTALL_PROBLEMS, { problems: [problem] });
  const stripped = withoutOurHooks(text, entry);
  if (stripped === text) return [];
  const original = isFile(settingsBackup) ? readOrEmpty(settingsBackup) : undefined;
  if (original !== undefined && readClientSettings(original)) {
    const unchanged = withoutOurHooks(withOurHooks(original, "node", entry, agent), entry) === stripped;
    if (unchanged) return [...writing("settings", settings, original), ...removing("backup", settingsBackup)];
  }
  // Without a backup, a file that holds nothing but our hooks is one that we made.
  const ownFile = original === undefined && stripped.trim() === "{}";
  return ownFile ? removing("settings", realPath(settings)) : writing("settings", settings, stripped);
}
