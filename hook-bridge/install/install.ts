import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { samePath } from "../protocol/paths";
import { Refusal } from "../protocol/refusal";
import { compareVersions, type InstallPreview, type InstallRequest, type Problem } from "../protocol/setup";
import { isFolder, PLATFORM, realPath } from "../store/disk";
import type { Environment } from "../store/places";
import { bridgeSteps, pruningSteps } from "./bridge-files";
import { layoutOf, readListing, readRecord, type Layout } from "./layout";
import { backingUp, findPaceflow, paceflowProblem, withoutPaceflow } from "./paceflow";
import { gateFault } from "./probe";
import { bridgeNewer, nodeMissing, vaultDiffers, vaultMissing } from "./problems";
import { EVENTS, register, unregister } from "./registration";
import { readSettingsFile } from "./settings-file";
import { isPersonal, skillPath, skillsIn } from "./skills";
import { allOrNothing, changesOf, removing, writing, type Step } from "./steps";

interface Plan {
  preview: InstallPreview;
  /** Put in place before the gate is probed. */
  files: Step[];
  /** Taken once it has answered. */
  registering: Step[];
}

/** What `install` would do. It writes nothing and runs nothing. */
export function previewInstall(env: Environment, request: InstallRequest): InstallPreview {
  return planInstall(layoutOf(env), request).preview;
}

/** Installs, updates or repairs. It rejects with a Refusal, and then everything is as it was. */
export async function install(env: Environment, request: InstallRequest): Promise<InstallPreview> {
  const layout = layoutOf(env);
  const { preview, files, registering } = planInstall(layout, request);
  const { node, obstacles, settings } = preview;
  if (!node || obstacles.length > 0) throw new Refusal(obstacles.map(({ message }) => message).join("\n"));

  await allOrNothing(async (take) => {
    take(files);
    const fault = await gateFault(node.path, [layout.entry, "gate"], env);
    if (fault) throw new Refusal(`The bridge does not run with ${node.path} (${fault}), so nothing was installed.`);
    if ((readSettingsFile(layout).text ?? "") !== settings.before) {
      throw new Refusal(`${settings.path} changed during the install, so nothing was installed. Try again.`);
    }
    take(registering);
  });
  return preview;
}

function planInstall(layout: Layout, request: InstallRequest): Plan {
  const { bundle, node, migrate } = request;
  const { text, settings, problem } = readSettingsFile(layout);
  const vault = request.vault === undefined ? readRecord(layout)?.vault : realPath(resolve(request.vault));
  const paceflow = findPaceflow(layout, settings);
  const leaving = migrate ? paceflow : undefined;
  const obstacles = [
    problem,
    node ? undefined : nodeMissing(),
    vault === undefined || isFolder(vault) ? undefined : vaultMissing(vault),
    ...(request.force ? [] : needingForce(layout, request, vault)),
    paceflow?.active && !migrate ? paceflowProblem(layout, paceflow) : undefined,
  ].filter((obstacle) => obstacle !== undefined);

  const before = text ?? "";
  const theirs = leaving ? withoutPaceflow(before, leaving) : before;
  const after = node && !problem ? register(theirs, node.path, layout.entry) : before;
  const skills = skillSteps(layout, request, leaving?.files ?? []);
  const files = [
    ...(leaving ? backingUp(layout, leaving, text) : []),
    ...skills.steps,
    ...bridgeSteps(layout, bundle, node?.path ?? "node", vault),
  ];
  const registering = [
    ...(vault === undefined ? [] : pluginSteps(vault, request)),
    ...(after === before ? [] : settingsSteps(layout, text === undefined ? undefined : theirs, after)),
    ...pruningSteps(layout, bundle),
  ];
  const preview = {
    obstacles,
    bridge: layout.bridge,
    vault,
    node,
    changes: changesOf([...files, ...registering]),
    settings: { path: layout.settings, before, after, events: EVENTS },
    keptSkills: skills.kept,
    paceflow,
  };
  return { preview, files, registering };
}

function needingForce(layout: Layout, { bundle }: InstallRequest, vault: string | undefined): Problem[] {
  const installed = readRecord(layout)?.vault;
  const release = readListing(layout.bridge)?.release;
  const differs = installed && vault && !samePath(realPath(installed), realPath(vault), PLATFORM);
  const newer = release && compareVersions(release, bundle.release) > 0;
  return [
    ...(differs ? [vaultDiffers(installed, vault)] : []),
    ...(newer ? [bridgeNewer(layout.bridge, release, bundle.release)] : []),
  ];
}

/** `vacated` are the folders that a migration moves away first. */
function skillSteps(layout: Layout, { bundle }: InstallRequest, vacated: string[]): { steps: Step[]; kept: string[] } {
  const steps: Step[] = [];
  const kept: string[] = [];
  for (const { name, text } of skillsIn(bundle)) {
    const path = skillPath(layout, name);
    if (vacated.includes(dirname(path))) steps.push({ part: "skill", action: "create", path, text });
    else if (isPersonal(layout, name, text)) kept.push(path);
    else steps.push(...writing("skill", path, text));
  }
  return { steps, kept };
}

/** A plugin folder that is a git checkout is someone's working copy. */
function pluginSteps(vault: string, { plugin = {} }: InstallRequest): Step[] {
  const folder = join(vault, ".obsidian", "plugins", "pace-control");
  if (existsSync(join(folder, ".git"))) return [];
  return Object.entries(plugin).flatMap(([name, text]) => writing("plugin", join(folder, name), text));
}

/** The backup is private, because settings can hold keys. Having none tells uninstall that there was no file. */
function settingsSteps(layout: Layout, theirs: string | undefined, after: string): Step[] {
  const writeSettings = writing("settings", layout.settings, after);
  if (theirs === undefined) return [...writeSettings, ...removing("backup", layout.settingsBackup)];
  const isFirst = unregister(theirs, layout.entry) === theirs;
  return [...(isFirst ? writing("backup", layout.settingsBackup, theirs, 0o600) : []), ...writeSettings];
}
