// A plugin may not hold a way to update itself, and main.js holds the bridge. So this is in the npm package alone.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { writing, type Step } from "../install/steps";
import { isFile, readOrEmpty, realPath } from "../store/files/disk";
import { obsidianFolder, OUR_PLUGIN } from "../store/projects/obsidian-folder";

const PLUGIN_FILES = ["main.js", "manifest.json", "styles.css"];

/** What Obsidian takes for a vault that it has not opened yet. */
const FIRST_FOLDER = ".obsidian";

export const COPIED =
  "Copied the plugin. In Obsidian, enable or reload PACE Control under Settings > Community plugins.";

/** A plugin folder that is a git checkout is someone's working copy, and is left alone. */
export function copyingPlugin(packageFolder: string, vaultPath: string): Step[] {
  const vault = realPath(vaultPath);
  const folder = join(obsidianFolder(vault) ?? join(vault, FIRST_FOLDER), OUR_PLUGIN);
  if (existsSync(join(folder, ".git")) || !PLUGIN_FILES.every((name) => isFile(join(packageFolder, name)))) return [];
  return PLUGIN_FILES.flatMap((name) => writing("plugin", join(folder, name), readOrEmpty(join(packageFolder, name))));
}
