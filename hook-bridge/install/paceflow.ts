// PACEflow v5, installed by hand (into the bridge's own folder) or from its marketplace.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { AgentInstall, SettingsText } from "../agents/agent";
import { repositorySettings } from "../agents/claude/health";
import { hooksIn, readClientSettings, type ClientSettings, type RegisteredHook } from "../agents/hook-settings";
import { dropHooks } from "../agents/registration";
import { replace } from "../protocol/json-splice";
import { stated } from "../protocol/refusal";
import { PACEFLOW_ACTIVE, PACEFLOW_IN_PROJECT } from "../protocol/refusals/problems";
import type { Paceflow, Problem } from "../protocol/views/setup";
import type { Layout } from "./layout";
import { isPersonal, skillPath } from "./skills";
import { writing, type Step } from "./steps";

const SCRIPTS = [
  "session-start",
  "pre-tool-use",
  "post-tool-use",
  "stop",
  "stop-failure",
  "todowrite-sync",
  "config-guard",
  "pre-compact",
  "pace-utils",
];
const PACEFLOW_SKILLS = [
  "pace-workflow",
  "artifact-management",
  "change-management",
  "pace-bridge",
  "pace-knowledge",
  "paceflow-audit",
];
const SCRIPT_PATH = new RegExp(`(?:hooks/pace|paceflow[^/]*/(?:[^/]+/)?hooks)/(?:${SCRIPTS.join("|")})\\.js\\b`, "i");

export function findPaceflow(layout: Layout, settings: ClientSettings | undefined): Paceflow | undefined {
  const hooks = hooksIn(settings).filter(runsPaceflow).map(commandOf);
  const plugins = pluginsIn(settings?.enabledPlugins ?? {});
  const scripts = SCRIPTS.map((name) => join(layout.bridge, `${name}.js`)).filter((path) => existsSync(path));
  const manual = hooks.length + scripts.length > 0;
  if (!manual && plugins.length === 0) return undefined;

  // The marketplace keeps its skills to itself, so beside it a skill of the same name is the person's own.
  const skills = PACEFLOW_SKILLS.filter((name) => isPersonal(layout, name)).map((name) =>
    dirname(skillPath(layout, name)),
  );
  const others = ["templates", "hooks.json"].map((name) => join(layout.bridge, name));
  const files = manual ? [...scripts, ...others.filter((path) => existsSync(path)), ...skills] : [];
  return { active: hooks.length + plugins.length > 0, hooks, plugins, files, backup: unusedBackup(layout) };
}

export function activePaceflow(layout: Layout, settings: ClientSettings | undefined): Problem | undefined {
  if (!findPaceflow(layout, settings)?.active) return undefined;
  const path = layout.settings;
  const cure = "`pace install --migrate` backs it up and switches it off.";
  return { kind: "paceflow-active", path, ...stated(PACEFLOW_ACTIVE, { path }), cure };
}

/** Where it is active: for the person, and in the repositories at `roots`. */
export function paceflowProblems(layout: Layout, install: AgentInstall, roots: string[]): Problem[] {
  const inProjects = roots.map((root) => paceflowInProject(repositorySettings(install, root)));
  return [activePaceflow(layout, install.registered.settings), ...inProjects].filter((found) => found !== undefined);
}

/** `files` are one repository's settings, of which a later one can switch an earlier one's plugin off. */
function paceflowInProject(files: SettingsText[]): Problem | undefined {
  const read = files.map(({ path, text }) => ({ path, settings: readClientSettings(text) }));
  const enabled = pluginsIn(
    Object.fromEntries(read.flatMap(({ settings }) => Object.entries(settings?.enabledPlugins ?? {}))),
  );
  const path = read.findLast(
    ({ settings }) => hooksIn(settings).some(runsPaceflow) || enabled.some((name) => settings?.enabledPlugins?.[name]),
  )?.path;
  if (path === undefined) return undefined;
  return { kind: "paceflow-in-project", path, ...stated(PACEFLOW_IN_PROJECT, { path }) };
}

/** The backup mirrors Claude Code's folder, so that copying it back restores PACEflow. */
export function backingUp(layout: Layout, { files, backup }: Paceflow, settings: string | undefined): Step[] {
  const moves = files.map((path): Step => {
    const folder = dirname(path) === layout.bridge ? "hooks/pace" : "skills";
    return { part: "paceflow", action: "move", path, to: join(backup, folder, basename(path)) };
  });
  return [...(settings ? writing("backup", join(backup, "settings.json"), settings, 0o600) : []), ...moves];
}

export function withoutPaceflow(text: string, { plugins }: Paceflow): string {
  return plugins.reduce((rest, name) => replace(rest, ["enabledPlugins", name], false), dropHooks(text, runsPaceflow));
}

function pluginsIn(enabledPlugins: Record<string, unknown>): string[] {
  return Object.keys(enabledPlugins).filter((name) => name.startsWith("paceflow@") && enabledPlugins[name]);
}

function runsPaceflow(found: RegisteredHook): boolean {
  return SCRIPT_PATH.test(commandOf(found).replace(/\\+/g, "/").replace(/["']/g, ""));
}

function commandOf({ hook }: RegisteredHook): string {
  return [hook.command, ...(hook.args ?? [])].join(" ");
}

function unusedBackup(layout: Layout, number = 1): string {
  const folder = join(layout.config, number === 1 ? "paceflow-backup" : `paceflow-backup-${number}`);
  return existsSync(folder) ? unusedBackup(layout, number + 1) : folder;
}
