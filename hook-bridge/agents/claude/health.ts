// The settings that keep Claude Code from running hooks that are properly registered.
import { parseJson } from "../../protocol/json";
import { lineOf } from "../../protocol/json-splice";
import { stated } from "../../protocol/refusal";
import {
  HOOKS_DISABLED,
  HOOKS_DISABLED_IN_PROJECT,
  HOOKS_FORBIDDEN,
  SETTING_MISTYPED,
} from "../../protocol/refusals/problems";
import type { Problem } from "../../protocol/views/setup";
import type { AgentInstall, HealthCheck, SettingsText } from "../agent";
import { readClientSettings } from "../hook-settings";
import { mistypedSetting } from "./setting-types";
import { MANAGED_FOLDER, managedSettingsFiles, projectSettingsFiles } from "./settings-files";

export const CLAUDE_HEALTH: HealthCheck = {
  everywhere(install) {
    const own = install.registered.settings && userHindrance(install.registered);
    return [managedHindrance(managedFiles(install).map(install.read)) ?? [], own ?? []].flat();
  },
  inRepository: (install, root) => [projectHindrance(repositorySettings(install, root)) ?? []].flat(),
  files: (install, roots) => [...managedFiles(install), ...roots.flatMap(projectSettingsFiles)],
};

/** A repository in the home folder has the person's own file among these, which is left out. */
export function repositorySettings({ registered, read, isSameFile }: AgentInstall, root: string): SettingsText[] {
  return projectSettingsFiles(root)
    .filter((path) => !isSameFile(path, registered.path))
    .map(read);
}

/** The variable lets a test stand in for a folder that only an administrator should write. */
function managedFiles({ env, namesIn }: AgentInstall): string[] {
  return managedSettingsFiles(env.PACE_MANAGED_SETTINGS_DIR ?? MANAGED_FOLDER, namesIn);
}

/** In the person's own settings. */
function userHindrance({ path, text }: SettingsText): Problem | undefined {
  const mistyped = mistypedSetting(parseJson(text));
  if (mistyped) {
    const { name, type } = mistyped;
    const line = lineOf(text, name.split("."));
    return { kind: "setting-mistyped", path, line, ...stated(SETTING_MISTYPED, { path, line, setting: name, type }) };
  }
  if (!readClientSettings(text)?.disableAllHooks) return undefined;
  const line = lineOf(text, ["disableAllHooks"]);
  return { kind: "hooks-disabled", path, line, ...stated(HOOKS_DISABLED, { path, line }) };
}

function managedHindrance(files: SettingsText[]): Problem | undefined {
  for (const setting of ["disableAllHooks", "allowManagedHooksOnly", "strictPluginOnlyCustomization"]) {
    const { path, value } = lastWordOn(setting, files) ?? {};
    if (path === undefined || !(value === true || (Array.isArray(value) && value.includes("hooks")))) continue;
    return { kind: "hooks-forbidden", path, ...stated(HOOKS_FORBIDDEN, { path, setting }) };
  }
  return undefined;
}

/** In one repository's settings. A file with a mistyped setting is skipped, and so does no harm. */
function projectHindrance(files: SettingsText[]): Problem | undefined {
  const loaded = files.filter(({ text }) => !mistypedSetting(parseJson(text)));
  const { path, text = "", value } = lastWordOn("disableAllHooks", loaded) ?? {};
  if (path === undefined || value !== true) return undefined;
  const line = lineOf(text, ["disableAllHooks"]);
  return { kind: "hooks-disabled-in-project", path, line, ...stated(HOOKS_DISABLED_IN_PROJECT, { path, line }) };
}

function lastWordOn(setting: string, files: SettingsText[]): (SettingsText & { value: unknown }) | undefined {
  return files
    .map((file) => ({ ...file, value: readClientSettings(file.text)?.[setting] }))
    .findLast(({ value }) => value !== undefined);
}
