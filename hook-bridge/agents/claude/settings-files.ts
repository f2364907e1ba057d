// Where Claude Code reads settings, beside the person's own file.
import { join } from "node:path";
import { PLATFORM } from "../../runtime/machine";

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};
export const MANAGED_FOLDER = MANAGED_FOLDERS[PLATFORM] ?? "/etc/claude-code";
export const MANAGED_FILE = "managed-settings.json";

/** The later one overrides the earlier. */
export function projectSettingsFiles(root: string): string[] {
  return ["settings.json", "settings.local.json"].map((name) => join(root, ".claude", name));
}

/** An organisation's, in the same order. `namesIn` lists a folder. */
export function managedSettingsFiles(folder: string, namesIn: (folder: string) => string[]): string[] {
  const parts = join(folder, "managed-settings.d");
  const names = namesIn(parts).filter((name) => /^[^.].*\.json$/.test(name));
  return [join(folder, MANAGED_FILE), ...names.sort().map((name) => join(parts, name))];
}
