// The first call to the bridge's process, which decides what it answers from then on.
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { finishUpdate } from "../actions/projects/finish-update";
import { layoutOf, readBridgeConfig } from "../install/layout";
import type { Environment } from "../protocol/environment";
import { samePath } from "../protocol/paths";
import { refusal } from "../protocol/refusal";
import { BRIDGE_STOPPED, VAULT_OUT_OF_SIGHT } from "../protocol/refusals/host";
import { HOST_ENTRY } from "../protocol/schemas/bridge-config";
import type { Bundle } from "../protocol/views/setup";
import { PLATFORM, realPath } from "../store/files/disk";
import { answerFrom, type Answer } from "./answer";
import { Child } from "./child";
import { bridgeMethods, LONG_CALLS } from "./methods";
import { environmentFor, placesFor } from "./places";
import { requireSameBuild, type Build } from "./same-build";
import { setupMethods } from "./setup";

export interface HostProcess {
  env: Environment;
  /** Holds the running bundle. */
  ownFolder: string;
  /** The Node that runs it. */
  node: string;
}

export type HostOpening = Build & { vault: string; claudeFolder?: string; forLongCall?: boolean };

/** `vault` is its path for Obsidian. `mark` names a folder that the plugin has just made in it. */
export type SetupOpening = { vault: string; claudeFolder?: string; mark: string };

export function openHost({ env, ownFolder, node }: HostProcess, opening: HostOpening): Answer {
  const places = placesFor(environmentFor(env, opening.claudeFolder), opening.vault);
  // The gate guards the installed entry, and knows of no copy.
  if (!samePath(realPath(ownFolder), places.bridge, PLATFORM))
    throw new Error(`${ownFolder} is not the installed bridge.`);
  const answer = answerFrom(bridgeMethods(places));
  const apart = async (method: string, args: unknown[]): Promise<unknown> => {
    const command = { words: [node, join(ownFolder, HOST_ENTRY)], env, cwd: opening.vault };
    const first = { ...opening, forLongCall: true };
    const child = await Child.open(command, ["openHost", first], (why) => refusal(BRIDGE_STOPPED, { why }));
    return child.call(method, args).finally(() => child.end());
  };
  return async (method, args) => {
    // Another build may have been installed since this process began.
    requireSameBuild(places.bridge, opening);
    await finishUpdate(places);
    const isLong = !opening.forLongCall && LONG_CALLS.some((name) => name === method);
    return isLong ? apart(method, args) : answer(method, args);
  };
}

/** Only in the temporary copy that the plugin sends through a launcher, with its bundle beside it. */
export function openSetup({ env: given, ownFolder }: HostProcess, opening: SetupOpening): Answer {
  const env = environmentFor(given, opening.claudeFolder);
  const bundle = JSON.parse(readFileSync(join(ownFolder, "bundle.json"), "utf8")) as Bundle;
  // The launcher was started in the vault. WSL and Flatpak keep that folder, under the path that it has on this side.
  const paths = [readBridgeConfig(layoutOf(env))?.vault, ".", opening.vault];
  const vault = paths.find((path) => path !== undefined && existsSync(join(path, opening.mark)));
  if (vault === undefined) throw refusal(VAULT_OUT_OF_SIGHT, { vault: opening.vault });
  return answerFrom(setupMethods(env, bundle, realPath(resolve(vault))));
}
