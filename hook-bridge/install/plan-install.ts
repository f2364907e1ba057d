// Works out what an install would change, and what stands in its way. It writes nothing and runs nothing.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { REGISTRATIONS, withOurHooks, withoutOurHooks } from "../agents/registration";
import { AGENT_IDS } from "../protocol/agents";
import type { Environment } from "../protocol/environment";
import { samePath } from "../protocol/paths";
import { BRIDGE_CONFIG } from "../protocol/schemas/bridge-config";
import {
  compareVersions,
  type InstallPreview,
  type InstallRequest,
  type Problem,
  type SettingsChange,
} from "../protocol/views/setup";
import { absolute } from "../runtime/runtime";
import { isFolder, PLATFORM, realPath } from "../store/files/disk";
import { isVaultMissing } from "../store/projects/places";
import { bridgeSteps, pruningSteps } from "./bridge-files";
import { claudeHindrances } from "./claude-health";
import {
  agentFolders,
  installedAgents,
  layoutOf,
  placesIn,
  lastBridgeConfig,
  readListing,
  type Layout,
} from "./layout";
import { backingUp, findPaceflow, paceflowProblem, withoutPaceflow } from "./paceflow";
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
  const layouts = layoutsFor(env, request);
  // Claude Code's settings matter only where it is one of the agents.
  const hasClaude = layouts.some(({ agent }) => agent === "claude");
  const file: SettingsFile = hasClaude ? readSettingsFile(layout) : {};
  const edits = layouts.map((own) => settingsChange(own, readSettingsFile(own), request));
  const vault = request.vault === undefined ? lastBridgeConfig(layout)?.vault : realPath(absolute(request.vault));
  const paceflow = findPaceflow(layout, file.settings);
  const leaving = migrate ? paceflow : undefined;
  const obstacles = [
    ...edits.map(({ problem }) => problem),
    node ? undefined : nodeMissing(),
    vault !== undefined && isVaultMissing(placesIn({}, layout, undefined, vault)) ? vaultMissing(vault) : undefined,
    ...(request.force ? [] : needingForce(layout, request, vault)),
    paceflow?.active && !migrate ? paceflowProblem(layout, paceflow) : undefined,
  ].filter((obstacle) => obstacle !== undefined);
  const warnings = [
    ...(hasClaude ? claudeHindrances(env) : []),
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
    offered: AGENT_IDS.filter((id) => !installedAgents(env).includes(id) && isFolder(layoutOf(env, id).config)),
    settings: edits.map(({ change }) => change),
    keptSkills: skills.flatMap(({ kept }) => kept),
    paceflow,
  };
  return { preview, files, pruning };
}

/** Of the agents that are installed or asked for. With none, it is Claude Code's. */
export function layoutsFor(env: Environment, { agents = [] }: InstallRequest): Layout[] {
  const wanted = [...installedAgents(env), ...agents];
  return AGENT_IDS.filter((id) => (wanted.length > 0 ? wanted.includes(id) : id === "claude")).map((id) =>
    layoutOf(env, id),
  );
}

function needingForce(layout: Layout, { bundle }: InstallRequest, vault: string | undefined): Problem[] {
  const record = lastBridgeConfig(layout);
  const installed = record?.vault;
  const release = readListing(layout.bridge)?.release;
  const differs = installed && vault && !samePath(realPath(installed), realPath(vault), PLATFORM);
  const newer = release && compareVersions(release, bundle.release) > 0;
  const path = join(layout.bridge, BRIDGE_CONFIG);
  const forgotten = vault === undefined && !record && (existsSync(path) || existsSync(layout.entry));
  const message = `${path} is missing or damaged, so the installed vault is unknown. Name it with \`pace install --vault DIR\`, or go without one with --force.`;
  return [
    ...(forgotten ? [{ kind: "bridge-damaged", path, message } as const] : []),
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
  const events = [...new Set(REGISTRATIONS[agent].hooks("node", entry).map(({ event }) => event))];
  const unchanged = { agent, path, before, after: before, events };
  if (!node || problem) return { change: unchanged, steps: [], problem };

  const leaving = migrate && agent === "claude" ? findPaceflow(layout, settings) : undefined;
  const theirs = leaving ? withoutPaceflow(before, leaving) : before;
  const after = withOurHooks(theirs, node.path, entry, agent);
  const isFirst = text !== undefined && withoutOurHooks(theirs, entry) === theirs;
  // The backup is private, because settings can hold keys.
  const backup = isFirst ? writing("backup", layout.settingsBackup, theirs, 0o600) : [];
  return { change: { ...unchanged, after }, steps: [...backup, ...writing("settings", path, after)] };
}
