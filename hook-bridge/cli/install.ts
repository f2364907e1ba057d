import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { finishUpdate } from "../actions/projects/finish-update";
import { lostRecordsText } from "../actions/projects/recover";
import { agentNamed, AGENTS, HOME_AGENT, withFolder } from "../agents/all";
import { findNode } from "../install/find-node";
import { install, previewInstall } from "../install/install";
import { installedAgents, layoutOf, placesIn, readBundle } from "../install/layout";
import { readSkills } from "../install/skills";
import type { Step } from "../install/steps";
import { uninstall } from "../install/uninstall";
import type { AgentId } from "../protocol/agents";
import type { Environment } from "../protocol/environment";
import { isRefusal, messageOf, refusal } from "../protocol/refusal";
import { INSTALL_PROBLEMS } from "../protocol/refusals/setup";
import { BRIDGE_CONFIG } from "../protocol/schemas/bridge-config";
import { withCure, type InstallPreview } from "../protocol/views/setup";
import { NODE_PROGRAM } from "../runtime/machine";
import { absolute } from "../runtime/runtime";
import { workRoomText } from "../store/changes/prune-work";
import { isFile, isUnwritable } from "../store/files/disk";
import type { Places } from "../store/projects/places";
import { UsageError, type Command, type CommandRun } from "./command";

const AGENT_CHOICE = AGENTS.map(({ id }) => id).join(" or ");

export const installCommand: Command = {
  mostOperands: 0,
  isUpkeep: true,
  summary: "Install, update or repair the hooks and skills",
  flags: {
    agent: { value: "NAME", help: `add ${AGENT_CHOICE} to the agents that are installed` },
    vault: { value: "DIR", help: "keep plans in this Obsidian vault; the npm package also copies the plugin there" },
    "dry-run": { help: "list what would change, and write nothing" },
    force: { help: "switch to another vault, or go back to an older release" },
    migrate: { help: "back up PACEflow v5 and switch it off" },
  },
  async run(run) {
    if (run.value("vault") === "") throw new UsageError("--vault needs a folder.");
    const env = environmentOf(run);
    const request = {
      bundle: readBundle(run.ownFolder),
      node: (await findNode(env)) ?? (await findNode(env, NODE_PROGRAM)),
      agents: [agentOf(run) ?? []].flat(),
      vault: run.value("vault"),
      force: run.has("force"),
      migrate: run.has("migrate"),
    };
    const { steps, notices } = await packageSteps(run);
    if (!run.has("dry-run")) {
      const installed = await install(env, request, steps);
      const places = placesIn({}, layoutOf(env), undefined, installed.vault);
      return run.print(report(installed, [...notices, ...(await storeNotices(places))]));
    }

    const preview = previewInstall(env, request, steps);
    if (preview.obstacles.length > 0) throw refusal(INSTALL_PROBLEMS, { problems: preview.obstacles });
    run.print(forecast(preview));
  },
};

export const uninstallCommand: Command = {
  mostOperands: 0,
  isUpkeep: true,
  summary: "Remove the hooks and skills. Plans, approvals and notes stay",
  flags: { agent: { value: "NAME", help: `remove only ${AGENT_CHOICE}` } },
  async run(run) {
    const env = environmentOf(run);
    const only = agentOf(run);
    const agents = only ? [only] : installedAgents(env);
    const folders = agents.map((agent) => layoutOf(env, agent).config).join(" and ") || layoutOf(env).config;
    const { changes, keptSkills } = await uninstall(env, only, readSkills(run.ownFolder));
    if (changes.length === 0) return run.print(`PACE is not installed in ${folders}.`);
    run.print(`Removed PACE's hooks and skills from ${folders}. Plans, approvals, notes and the Obsidian plugin stay.`);
    const room = workRoomText(layoutOf(env));
    if (room) run.print(`${room} It stays, for diffs and undo; delete it if you want neither.`);
    for (const path of keptSkills) run.print(`Kept ${path}, which differs from the one that was installed.`);
  },
};

/** A store that is damaged or cannot be written fails no install. The next hook tries again. */
async function storeNotices(places: Places): Promise<string[]> {
  try {
    await finishUpdate(places);
    return [lostRecordsText(places) ?? []].flat();
  } catch (error) {
    if (!isRefusal(error) && !isUnwritable(error)) throw error;
    return [`Warning: ${messageOf(error)}`];
  }
}

function firstUse(agent: AgentId): string {
  const { name, registration } = agentNamed(agent);
  return registration.asksForTrust
    ? `Start ${name}, and trust PACE's hooks when it asks. Until then it skips them, and nothing is gated.`
    : `Start a new ${name} session to use it.`;
}

function agentOf(run: CommandRun): AgentId | undefined {
  const typed = run.value("agent");
  const agent = AGENTS.find(({ id }) => id === typed)?.id;
  if (typed !== undefined && !agent) throw new UsageError(`--agent takes ${AGENT_CHOICE}.`);
  return agent;
}

/** An installed bridge belongs to the agent's folder that it is installed in, whatever the shell says. */
export function environmentOf({ env, ownFolder }: CommandRun): Environment {
  const elsewhere = existsSync(join(ownFolder, BRIDGE_CONFIG)) && layoutOf(env).bridge !== ownFolder;
  return elsewhere && basename(dirname(ownFolder)) === "hooks"
    ? withFolder(env, HOME_AGENT, resolve(ownFolder, "..", ".."))
    : env;
}

/** What only the npm package's CLI does besides installing, and what it then says. */
async function packageSteps(run: CommandRun): Promise<{ steps: Step[]; notices: string[] }> {
  const vault = run.value("vault");
  if (vault === undefined || !isFile(join(run.ownFolder, "copy-plugin.cjs"))) return { steps: [], notices: [] };
  const { copyingPlugin, COPIED } = await import("./copy-plugin");
  const steps = copyingPlugin(dirname(run.ownFolder), absolute(vault));
  return { steps, notices: steps.length > 0 ? [COPIED] : [] };
}

function forecast({ changes, settings, node, paceflow, keptSkills, warnings }: InstallPreview): string {
  return [
    ...changes.map(
      ({ action, path }) => `Would ${action} ${path}${action === "move" ? ` to ${paceflow?.backup}` : ""}`,
    ),
    ...(paceflow?.hooks ?? []).map((command) => `Would unregister ${command}`),
    ...(paceflow?.plugins ?? []).map((name) => `Would disable the plugin ${name}`),
    ...settings.flatMap(({ agent, before, after, events }) =>
      after === before ? [] : [`Would run ${node?.path} on ${events.join(", ")} in ${agentNamed(agent).name}`],
    ),
    ...keptSkills.map((path) => `Would keep ${path}, which differs from ours`),
    ...warnings.map((problem) => `Warning: ${withCure(problem)}`),
    changes.length === 0 ? "PACE is installed and up to date." : "Nothing was written.",
  ].join("\n");
}

function report(
  { changes, bridge, settings, node, vault, keptSkills, paceflow, warnings }: InstallPreview,
  notices: string[],
): string {
  const movedPaceflow = changes.some(({ part }) => part === "paceflow");
  return [
    changes.length === 0 ? "PACE is installed and up to date." : "Installed PACE.",
    `  Bridge  ${bridge}`,
    ...settings.map(({ path }) => `  Hooks   ${path}`),
    `  Node    ${node?.path} (${node?.version})`,
    `  Vault   ${vault ?? "none: plans are kept in each project's root, unless PACE_VAULT_PATH is set"}`,
    ...settings.flatMap(({ agent, before, after }) => (after === before ? [] : [firstUse(agent)])),
    ...notices,
    ...(paceflow?.active || movedPaceflow ? [`PACEflow is off. Its backup is ${paceflow?.backup}.`] : []),
    ...keptSkills.map((path) => `Kept ${path}, which differs from ours. For ours, delete it and install again.`),
    ...warnings.map((problem) => `Warning: ${withCure(problem)}`),
  ].join("\n");
}
