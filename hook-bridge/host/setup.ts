// What works with no bridge installed. It runs in Obsidian itself, or behind a launcher in a temporary copy of the bridge.
import { join } from "node:path";
import { findNode } from "../install/find-node";
import { healthStamp, probeHealth } from "../install/health";
import { install, previewInstall } from "../install/install";
import { readBridgeConfig } from "../install/layout";
import { uninstall } from "../install/uninstall";
import type { Environment } from "../protocol/environment";
import { refusal } from "../protocol/refusal";
import { BRIDGE_NEEDS_NODE } from "../protocol/refusals/host";
import { HOST_ENTRY } from "../protocol/schemas/bridge-config";
import type { Settings } from "../protocol/schemas/settings";
import type { Bundle, FoundNode, Health, InstallPreview, InstallRequest, Removal } from "../protocol/views/setup";
import { isFile, isFolder } from "../store/files/disk";
import { readSettings } from "../store/projects/settings";
import { placesFor } from "./places";
import { hasBridge, requireSameBuild } from "./same-build";
import { typedPath } from "./typed-path";

type Choices = Pick<InstallRequest, "node" | "agents" | "force" | "migrate">;

/** How to start the installed bridge for the plugin, in the paths of the side that it is on. */
export type HostProgram = { node: string; entry: string; vault: string };

export type SetupMethods = {
  findNode(typed?: string): Promise<FoundNode | undefined>;
  findFolder(typed: string): string | undefined;
  claudeFolder(): string;
  readSettings(): Settings;
  previewInstall(choices: Choices): InstallPreview;
  install(choices: Choices): Promise<InstallPreview>;
  uninstall(): Promise<Removal>;
  probeHealth(): Promise<Health>;
  /** Cheap, and different whenever the health may be. */
  healthStamp(): string;
  hasBridge(): boolean;
  findHost(): Promise<HostProgram>;
};

export function setupMethods(env: Environment, bundle: Bundle, vault: string): SetupMethods {
  const places = placesFor(env, vault);
  return {
    findNode: (typed) => findNode(env, typed ? typedPath(places, typed) : undefined),
    findFolder: (typed) => [typedPath(places, typed)].find(isFolder),
    claudeFolder: () => places.config,
    readSettings: () => readSettings(places),
    previewInstall: (choices) => previewInstall(env, { ...choices, bundle, vault }),
    install: (choices) => install(env, { ...choices, bundle, vault }),
    uninstall: () => uninstall(env, undefined, bundle.files),
    probeHealth: () => probeHealth(env, bundle, vault),
    healthStamp: () => healthStamp(env),
    hasBridge: () => hasBridge(places.bridge),
    async findHost() {
      requireSameBuild(places.bridge, bundle);
      const installed = readBridgeConfig(places)?.node;
      const node = installed !== undefined && isFile(installed) ? installed : (await findNode(env))?.path;
      if (node === undefined) throw refusal(BRIDGE_NEEDS_NODE);
      return { node, entry: join(places.bridge, HOST_ENTRY), vault };
    },
  };
}
