import { withClaudeFolder } from "../agents/claude/environment";
import { layoutOf } from "../install/layout";
import type { Environment } from "../protocol/environment";
import { homeOf, withVault, type Places } from "../store/projects/places";

/** `claudeFolder` is the one that the person has named on this device, if any. */
export function environmentFor(env: Environment, claudeFolder: string | undefined): Environment {
  return claudeFolder === undefined ? env : withClaudeFolder(env, claudeFolder);
}

/** The bridge's own config.json is not read here: the vault must show even when that file needs repair. */
export function placesFor(env: Environment, vault: string | undefined): Places {
  const { config, bridge, data } = layoutOf(env);
  return withVault({ home: homeOf(env), config, bridge, data, installedVault: undefined }, vault);
}
