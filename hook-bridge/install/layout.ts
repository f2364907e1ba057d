// Where the bridge goes, and what is there now. Nothing here needs the bridge to be whole, since Repair starts from it.
import { hash } from "node:crypto";
import { join } from "node:path";
import * as z from "zod/mini";
import { agentNamed, AGENTS, HOME_AGENT } from "../agents/all";
import { ourHooks, readClientSettings, type ClientSettings } from "../agents/hook-settings";
import type { AgentId } from "../protocol/agents";
import type { Environment } from "../protocol/environment";
import { refusal } from "../protocol/refusal";
import { BUNDLE_DAMAGED } from "../protocol/refusals/setup";
import { BRIDGE_CONFIG, bridgeConfigSchema, type BridgeConfig } from "../protocol/schemas/bridge-config";
import type { Bundle } from "../protocol/views/setup";
import { absolute } from "../runtime/runtime";
import { isFile, readOrEmpty, realPath } from "../store/files/disk";
import { readDisposable } from "../store/files/json-file";
import { dataFolderOf, homeOf, HOOK_ENTRY, placesOf, withVault, type Places } from "../store/projects/places";

/** The bridge, and one agent's part of the install. */
export interface Layout {
  agent: AgentId;
  /** The agent's folder. */
  config: string;
  bridge: string;
  data: string;
  entry: string;
  settings: string;
  /** That file as it was before our hooks went in. */
  settingsBackup: string;
}

export const LISTING = "bridge.json";

const listingSchema = z.object({
  release: z.string(),
  build: z.string(),
  files: z.array(z.string()),
  /** Of each file as it was installed, by which the bridge's own CLI tells a damaged one. */
  hashes: z.optional(z.record(z.string(), z.string())),
});

/** Any but the home agent's folder stays the one that it was installed in. */
export function layoutOf(env: Environment, agent: AgentId = HOME_AGENT.id): Layout {
  const folderOf = (id: AgentId): string => realPath(agentNamed(id).configFolder(env, homeOf(env)));
  const bridge = realPath(join(folderOf(HOME_AGENT.id), "hooks", "pace"));
  const data = dataFolderOf(folderOf(HOME_AGENT.id));
  const config =
    (agent === HOME_AGENT.id ? undefined : lastBridgeConfig({ bridge, data })?.agents?.[agent]) ?? folderOf(agent);
  const settings = join(config, agentNamed(agent).registration.file);
  const entry = join(bridge, HOOK_ENTRY);
  return { agent, config, bridge, data, entry, settings, settingsBackup: `${settings}.pace-backup` };
}

/** Those that the bridge names, and those that still run it although it has forgotten them. */
export function installedAgents(env: Environment): AgentId[] {
  const record = lastBridgeConfig(layoutOf(env));
  return AGENTS.map(({ id }) => id).filter((agent) => {
    const { settings, entry } = layoutOf(env, agent);
    const named = record?.agents ? agent in record.agents : record !== undefined && agent === HOME_AGENT.id;
    return named || ourHooks(readClientSettings(readOrEmpty(settings)), entry).length > 0;
  });
}

/** Of the agents that are installed or `added`. With none, as when an install has lost its record, it is the home agent's. */
export function layoutsOf(env: Environment, added: AgentId[] = []): Layout[] {
  const wanted = [...installedAgents(env), ...added].map(agentNamed);
  const agents = wanted.length > 0 ? AGENTS.filter((agent) => wanted.includes(agent)) : [HOME_AGENT];
  return agents.map(({ id }) => layoutOf(env, id));
}

/** What the bridge's configuration says of these agents. */
export function agentFolders(layouts: Layout[]): BridgeConfig["agents"] {
  if (layouts.every(({ agent }) => agent === HOME_AGENT.id)) return undefined;
  return Object.fromEntries(layouts.map(({ agent, config }) => [agent, config]));
}

/** For a program that no agent has called. `ownFolder` holds the running bundle. */
export function installedPlaces(env: Environment, ownFolder?: string): Places {
  return placesOf(env, layoutOf(env).config, ownFolder);
}

export function readListing(folder: string): z.infer<typeof listingSchema> | undefined {
  return readDisposable(readOrEmpty(join(folder, LISTING)), listingSchema);
}

export function readBridgeConfig({ bridge }: Pick<Layout, "bridge">): BridgeConfig | undefined {
  return readDisposable(readOrEmpty(join(bridge, BRIDGE_CONFIG)), bridgeConfigSchema);
}

/** The same, or its copy where the bridge has lost it. */
export function lastBridgeConfig({ bridge, data }: Pick<Layout, "bridge" | "data">): BridgeConfig | undefined {
  return readBridgeConfig({ bridge }) ?? readBridgeConfig({ bridge: data });
}

/** The bundle in the package's `dist`, or in an installed bridge. */
export function readBundle(folder: string): Bundle {
  const listing = readListing(folder);
  if (!listing) throw refusal(BUNDLE_DAMAGED, { path: join(folder, LISTING) });
  const { release, build, hashes } = listing;
  const files = listing.files.map((name): [string, string] => {
    const path = join(folder, name);
    const text = readOrEmpty(path);
    if (!isFile(path) || (hashes && hashes[name] !== hashOf(text))) throw refusal(BUNDLE_DAMAGED, { path });
    return [name, text];
  });
  return { release, build, files: Object.fromEntries(files) };
}

export function listingOf({ release, build, files }: Bundle): z.infer<typeof listingSchema> {
  const hashes = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, hashOf(text)]));
  return { release, build, files: Object.keys(files), hashes };
}

function hashOf(text: string): string {
  return hash("sha256", text);
}

/** The hooks also see the variables that settings.json sets, which Obsidian does not. */
export function placesIn(
  env: Environment,
  layout: Layout,
  settings: ClientSettings | undefined,
  installed: string | undefined,
): Places {
  const real = (path: unknown): string | undefined =>
    typeof path === "string" && path !== "" ? realPath(absolute(path)) : undefined;
  const installedVault = real(installed);
  const vault = real(settings?.env?.PACE_VAULT_PATH) ?? real(env.PACE_VAULT_PATH) ?? installedVault;
  const { config, bridge, data } = layout;
  return withVault({ home: homeOf(env), config, bridge, data, installedVault }, vault);
}
