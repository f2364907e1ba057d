// Works out what an install would change, and what stands in its way. It writes nothing and runs nothing.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Agent } from "../agents/agent";
import { agentNamed, AGENTS, HOME_AGENT } from "../agents/all";
import { withOurHooks, withoutOurHooks } from "../agents/registration";
import type { Environment } from "../protocol/environment";
import { samePath } from "../protocol/paths";
import { stated } from "../protocol/refusal";
import { VAULT_UNKNOWN } from "../protocol/refusals/problems";
import { BRIDGE_CONFIG } from "../protocol/schemas/bridge-config";
import {
  compareVersions,
  type AgentChoice,
  type InstallPreview,
  type InstallRequest,
  type Problem,
  type SettingsChange,
} from "../protocol/views/setup";
import { absolute } from "../runtime/runtime";
import { isFolder, PLATFORM, realPath } from "../store/files/disk";
import { isVaultMissing } from "../store/projects/places";
import { hindrancesTo } from "./agent-health";
import { bridgeSteps, pruningSteps } from "./bridge-files";
import {
  agentFolders,
  installedAgents,
  layoutOf,
  layoutsOf,
  placesIn,
  lastBridgeConfig,
  readListing,
  type Layout,
} from "./layout";
import { activePaceflow, backingUp, findPaceflow, withoutPaceflow } from "./paceflow";
import { bridgeNewer, nodeMissing, vaultDiffers, vaultMissing, vaultOverridden } from "./problems";
import { readSettingsFile, type SettingsFile } from "./settings-file";
import { isPersonal, skillPath, skillsIn } from "./skills";
import { changesOf, writing, type Step } from "./steps";

export function planInstall(
  env: Environment,
  request: InstallRequest,
  alongside: Step[],
): { preview: InstallPreview; files: Step[]; pruning: Step[] } {
  const { bundle, node, migrate } = request;
  const layout = layoutOf(env);
  const layouts = layoutsOf(env, request.agents);
  // The home agent's settings matter only where it is one of the agents.
  const file: SettingsFile = layouts.some(({ agent }) => agent === layout.agent) ? readSettingsFile(layout) : {};
  const edits = layouts.map((own) => settingsChange(own, readSettingsFile(own), request));
  const vault = request.vault === undefined ? lastBridgeConfig(layout)?.vault : realPath(absolute(request.vault));
  const paceflow = findPaceflow(layout, file.settings);
  const leaving = migrate ? paceflow : undefined;
  const obstacles = [
    ...edits.map(({ problem }) => problem),
    node ? undefined : nodeMissing(),
    vault !== undefined && isVaultMissing(placesIn({}, layout, undefined, vault)) ? vaultMissing(vault) : undefined,
    ...(request.force ? [] : needingForce(layout, request, vault)),
    migrate ? undefined : activePaceflow(layout, file.settings),
  ].filter((obstacle) => obstacle !== undefined);
  const warnings = [
    ...layouts.flatMap((own) => hindrancesTo(env, own)),
    ...vaultOverridden(placesIn(env, layout, file.settings, vault)),
  ];

  const skills = layouts.map((own) => skillSteps(own, request, leaving?.files ?? []));
  const files = [
    ...(leaving ? backingUp(layout, leaving, file.text) : []),
    ...skills.flatMap(({ steps }) => steps),
    ...bridgeSteps(layout, bundle, { vault, node: node?.path ?? "node", agents: agentFolders(layouts) }),
    ...alongside,
  ];
  const pruning = pruningSteps(layout, bundle);
  const preview = {
    obstacles,
    warnings,
    bridge: layout.bridge,
    vault,
    node,
    changes: changesOf([...files, ...edits.flatMap(({ steps }) => steps), ...pruning]),
    agents: agentChoices(env, layouts),
    settings: edits.map(({ change }) => change),
    keptSkills: skills.flatMap(({ kept }) => kept),
    paceflow,
  };
  return { preview, files, pruning };
}

function agentChoices(env: Environment, chosen: Layout[]): AgentChoice[] {
  const installed = installedAgents(env);
  const isHere = ({ id }: Agent): boolean =>
    id === HOME_AGENT.id || chosen.some(({ agent }) => agent === id) || isFolder(layoutOf(env, id).config);
  return AGENTS.filter(isHere).map(({ id, name, registration: { asksForTrust } }) => {
    return { agent: id, name, installed: installed.includes(id), asksForTrust };
  });
}

function needingForce(layout: Layout, { bundle }: InstallRequest, vault: string | undefined): Problem[] {
  const record = lastBridgeConfig(layout);
  const installed = record?.vault;
  const release = readListing(layout.bridge)?.release;
  const differs = installed && vault && !samePath(realPath(installed), realPath(vault), PLATFORM);
  const newer = release && compareVersions(release, bundle.release) > 0;
  const path = join(layout.bridge, BRIDGE_CONFIG);
  const forgotten = vault === undefined && !record && (existsSync(path) || existsSync(layout.entry));
  const cure = "Name it with `pace install --vault DIR`, or go without one with --force.";
  return [
    ...(forgotten ? [{ kind: "bridge-damaged", path, ...stated(VAULT_UNKNOWN, { path }), cure } as const] : []),
    ...(differs ? [vaultDiffers(installed, vault)] : []),
    ...(newer ? [bridgeNewer(layout.bridge, release, bundle.release)] : []),
  ];
}

/** `vacated` are the folders that a migration moves away first. */
function skillSteps(layout: Layout, { bundle }: InstallRequest, vacated: string[]): { steps: Step[]; kept: string[] } {
  const steps: Step[] = [];
  const kept: string[] = [];
  for (const { name, text } of skillsIn(bundle, layout.agent)) {
    const path = skillPath(layout, name);
    if (vacated.includes(dirname(path))) steps.push({ part: "skill", action: "create", path, text });
    else if (isPersonal(layout, name, text)) kept.push(path);
    else steps.push(...writing("skill", path, text));
  }
  return { steps, kept };
}

export function settingsChange(
  layout: Layout,
  { text, settings, problem }: SettingsFile,
  { node, migrate }: InstallRequest,
): { change: SettingsChange; steps: Step[]; problem?: Problem } {
  const { agent, entry, settings: path } = layout;
  const before = text ?? "";
  const events = [
    ...new Set(
      agentNamed(agent)
        .registration.hooks("node", entry)
        .map(({ event }) => event),
    ),
  ];
  const unchanged = { agent, path, before, after: before, events };
  if (!node || problem) return { change: unchanged, steps: [], problem };

  const leaving = migrate && agent === HOME_AGENT.id ? findPaceflow(layout, settings) : undefined;
  const theirs = leaving ? withoutPaceflow(before, leaving) : before;
  const after = withOurHooks(theirs, node.path, entry, agent);
  const isFirst = text !== undefined && withoutOurHooks(theirs, entry) === theirs;
  // The backup is private, because settings can hold keys.
  const backup = isFirst ? writing("backup", layout.settingsBackup, theirs, 0o600) : [];
  return { change: { ...unchanged, after }, steps: [...backup, ...writing("settings", path, after)] };
}
