import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../files/disk";

export const OUR_PLUGIN = "plugins/pace-control";

/**
 * The vault's configuration folder. People can rename it, and only the app is told. So it is the dot-folder that holds
 * our plugin, or else one that holds the app's settings.
 */
export function obsidianFolder(vault: string): string | undefined {
  const folders = namesIn(vault)
    .filter((name) => name.startsWith("."))
    .sort();
  const holding = (name: string): string | undefined =>
    folders.find((folder) => existsSync(`${vault}/${folder}/${name}`));
  const found = holding(OUR_PLUGIN) ?? holding("app.json");
  return found && join(vault, found);
}
