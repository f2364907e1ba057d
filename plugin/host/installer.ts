import bundle from "embedded:bridge";
import { withClaudeFolder } from "../../hook-bridge/agents/claude/environment";
import { findNode } from "../../hook-bridge/install/find-node";
import { healthStamp, probeHealth } from "../../hook-bridge/install/health";
import { install, previewInstall } from "../../hook-bridge/install/install";
import { layoutOf } from "../../hook-bridge/install/layout";
import { uninstall } from "../../hook-bridge/install/uninstall";
import type { Environment } from "../../hook-bridge/protocol/environment";
import type {
  FoundNode,
  Health,
  InstallPreview,
  InstallRequest,
  Removal,
} from "../../hook-bridge/protocol/views/setup";
import { isFolder } from "../../hook-bridge/store/files/disk";
import { homeOf, withVault, type Places } from "../../hook-bridge/store/projects/places";
import { typedPath } from "../../hook-bridge/host/typed-path";

type Choices = Pick<InstallRequest, "node" | "agents" | "force" | "migrate">;

export type Installer = {
  findNode(typed?: string): Promise<FoundNode | undefined>;
  findFolder(typed: string): string | undefined;
  claudeFolder(): string;
  /** Without a folder, the one that Obsidian's environment names. */
  useClaudeFolder(folder: string | undefined): void;
  previewInstall(choices: Choices): InstallPreview;
  install(choices: Choices): Promise<InstallPreview>;
  uninstall(): Promise<Removal>;
  probeHealth(): Promise<Health>;
  /** Cheap, and different whenever the health may be. */
  healthStamp(): string;
  /** Opens a file outside the vault in the program that the system has for it. */
  openFile(path: string): Promise<void>;
};

/** The bridge's own config.json is not read here: the vault must show even when that file needs repair. */
export function placesFor(env: Environment, vault: string | undefined): Places {
  const { config, bridge, data } = layoutOf(env);
  return withVault({ home: homeOf(env), config, bridge, data, installedVault: undefined }, vault);
}

export function installer(places: Places): Installer {
  const { vault } = places;
  let env: Environment = process.env;
  return {
    findFolder: (typed) => [typedPath(places, typed)].find(isFolder),
    claudeFolder: () => places.config,
    useClaudeFolder(folder) {
      env = folder === undefined ? process.env : withClaudeFolder(process.env, folder);
      // The host's other methods hold the same object.
      Object.assign(places, placesFor(env, vault));
    },
    findNode: (typed) => findNode(env, typed ? typedPath(places, typed) : undefined),
    previewInstall: (choices) => previewInstall(env, { ...choices, bundle, vault }),
    install: (choices) => install(env, { ...choices, bundle, vault }),
    uninstall: () => uninstall(env, undefined, bundle.files),
    probeHealth: () => probeHealth(env, bundle, vault),
    healthStamp: () => healthStamp(env),
    async openFile(path) {
      const failure = await (await import("electron")).shell.openPath(path);
      if (failure) throw new Error(`${path}: ${failure}`);
    },
  };
}
