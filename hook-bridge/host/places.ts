import { HOME_AGENT, withFolder } from "../agents/all";
import { layoutOf } from "../install/layout";
import type { Environment } from "../protocol/environment";
import { homeOf, withVault, type Places } from "../store/projects/places";

/** `folder` is the home agent's, if the person has named one on this device. */
export function environmentFor(env: Environment, folder: string | undefined): Environment {
  return folder === undefined ? env : withFolder(env, HOME_AGENT, folder);
}

/** The bridge's own config.json is not read here: the vault must show even when that file needs repair. */
export function placesFor(env: Environment, vault: string | undefined): Places {
  const { config, bridge, data } = layoutOf(env);
  return withVault({ home: homeOf(env), config, bridge, data, installedVault: undefined }, vault);
}
