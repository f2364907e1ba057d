import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Environment } from "../../protocol/environment";
import { samePath } from "../../protocol/paths";
import { refusal, Refusal, stated, type Stated } from "../../protocol/refusal";
import { REPAIR_BRIDGE } from "../../protocol/refusals/files";
import { VAULT_OVERRIDDEN } from "../../protocol/refusals/problems";
import { NO_VAULT, VAULT_EMPTY, VAULT_MISSING } from "../../protocol/refusals/projects";
import { BRIDGE_CONFIG, bridgeConfigSchema, type BridgeConfig } from "../../protocol/schemas/bridge-config";
import { absolute } from "../../runtime/runtime";
import { isFolder, PLATFORM, readOrEmpty, realPath } from "../files/disk";
import { readDisposable, readJson } from "../files/json-file";
import { readInstall, storeOf } from "./install-id";
import { projectsFolder } from "./vault-folders";

/** Where everything is on this machine, by real path. */
export interface Places {
  home: string;
  /** The agent's folder that holds the bridge. */
  config: string;
  /** The program. Deleting it loses nothing. */
  bridge: string;
  /** What is this computer's own, and outlasts the program. */
  data: string;
  /** Missing where Claude Code alone is installed. */
  agentFolders?: BridgeConfig["agents"];
  vault: string | undefined;
  /** What config.json names. `PACE_VAULT_PATH` can make `vault` differ. */
  installedVault: string | undefined;
  /** Holds what every computer reads: the settings. */
  sharedStore: string;
  /** This install's own part of it, which no other writes. */
  store: string;
}

export const SKILLS = [
  "pace",
  "pace-workflow",
  "artifact-management",
  "pace-bridge",
  "pace-knowledge",
  "paceflow-audit",
];
export const HOOK_ENTRY = "hook.cjs";

export function homeOf(env: Environment): string {
  return realPath((PLATFORM === "win32" ? env.USERPROFILE : env.HOME) ?? homedir());
}

/**
 * `usualConfig` is the agent's folder that the environment names, and `ownFolder` holds the running bundle. An installed
 * bridge belongs to the folder that it is installed in, whatever the environment says.
 */
export function placesOf(env: Environment, usualConfig: string, ownFolder?: string): Places {
  const installed = ownFolder !== undefined && existsSync(`${ownFolder}/${BRIDGE_CONFIG}`);
  const usualBridge = realPath(join(usualConfig, "hooks", "pace"));
  const bridge = installed ? ownFolder : usualBridge;
  const config = samePath(bridge, usualBridge, PLATFORM) ? usualConfig : resolve(bridge, "..", "..");

  const named = readJson(join(bridge, BRIDGE_CONFIG), bridgeConfigSchema, stated(REPAIR_BRIDGE));
  const installedVault = named?.vault === undefined ? undefined : realPath(named.vault);
  const vault = env.PACE_VAULT_PATH ? realPath(absolute(env.PACE_VAULT_PATH)) : installedVault;
  const data = named?.data ?? dataFolderOf(config);
  return withVault({ home: homeOf(env), config, bridge, data, agentFolders: named?.agents, installedVault }, vault);
}

export function dataFolderOf(config: string): string {
  return realPath(join(config, "pace"));
}

/** For a hook, which may have to say that the bridge's configuration is damaged. */
export function dataFolderBeside(bridge: string): string {
  const named = readDisposable(readOrEmpty(join(bridge, BRIDGE_CONFIG)), bridgeConfigSchema);
  return named?.data ?? dataFolderOf(resolve(bridge, "..", ".."));
}

export function withVault(places: Omit<Places, "vault" | "sharedStore" | "store">, vault: string | undefined): Places {
  const sharedStore = vault === undefined ? join(places.data, "state") : join(vault, ".pace");
  return {
    ...places,
    vault,
    sharedStore,
    store: vault === undefined ? sharedStore : storeOf(places.data, sharedStore),
  };
}

/** For a program that began before the install had its ID, which names the store. True if that has moved. */
export function followInstall(places: Places): boolean {
  const before = places.store;
  places.store = withVault(places, places.vault).store;
  return places.store !== before;
}

/** A vault that is missing is never replaced by another place: that would split the record. */
export function requireVault(places: Places): void {
  if (places.vault !== undefined && isVaultMissing(places)) throw new Refusal(missingVault(places.vault));
}

/** A drive that is not mounted, or a sync that has not caught up, can leave an empty folder in its place. */
export function isVaultMissing({ vault, store, data }: Places): boolean {
  if (vault === undefined || existsSync(store)) return false;
  if (!isFolder(vault)) return true;
  return readInstall(data)?.vaults?.includes(vault) === true && !existsSync(projectsFolder(vault));
}

export function missingVault(vault: string): Required<Stated> {
  return stated(isFolder(vault) ? VAULT_EMPTY : VAULT_MISSING, { vault });
}

/** Set while `PACE_VAULT_PATH` names another vault than the installed one. */
export function vaultOverride({ vault, installedVault: installed }: Places): Required<Stated> | undefined {
  if (vault === undefined || installed === undefined || samePath(vault, installed, PLATFORM)) return undefined;
  return stated(VAULT_OVERRIDDEN, { vault, installed });
}

export function vaultMismatch(places: Places): string | undefined {
  return vaultOverride(places)?.message;
}

export function vaultOf(places: Places): string {
  requireVault(places);
  if (places.vault !== undefined) return places.vault;
  throw refusal(NO_VAULT);
}
