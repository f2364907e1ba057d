import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../protocol/environment";
import { samePath } from "../protocol/paths";
import { messageOf, stated, statementOf } from "../protocol/refusal";
import * as PROBLEMS from "../protocol/refusals/problems";
import { BRIDGE_CONFIG } from "../protocol/schemas/bridge-config";
import { compareVersions, type Bundle, type Health, type Problem } from "../protocol/views/setup";
import { isFile, PLATFORM, readOrEmpty, realPath, stampOf } from "../store/files/disk";
import { lastRan } from "../store/files/last-ran";
import { isDisabled } from "../store/projects/activation";
import { HOOK_ENTRY, isVaultMissing, type Places } from "../store/projects/places";
import { readRegistry, registryPath } from "../store/projects/registry";
import { readSettings, settingsPath } from "../store/projects/settings";
import { identityOf } from "../store/repository/identity";
import { examineAgent, examinedFiles } from "./agent-health";
import {
  installedAgents,
  layoutOf,
  layoutsOf,
  LISTING,
  placesIn,
  readBridgeConfig,
  readListing,
  type Layout,
} from "./layout";
import { activePaceflow } from "./paceflow";
import { bridgeNewer, REPAIR, vaultDiffers, vaultMissing, vaultOverridden } from "./problems";
import { readSettingsFile } from "./settings-file";
import { skillPath, skillsIn } from "./skills";

export interface Here {
  roots: string[];
  only: boolean;
}

const NOTHING = { gateRuns: false, node: undefined, bridge: undefined, vault: undefined, agents: [] };

/**
 * Runs what is registered, and compares it with `bundle` and the caller's `vault`. `here` names folders to look at,
 * beside those of all projects or `only` them. It never rejects, and writes nothing.
 */
export async function probeHealth(env: Environment, bundle: Bundle, vault?: string, here?: Here): Promise<Health> {
  try {
    return await probe(env, bundle, vault, here);
  } catch (error) {
    return {
      ...NOTHING,
      problems: [
        { kind: "bridge-damaged", path: "", ...stated(PROBLEMS.BRIDGE_NOT_EXAMINED, { why: messageOf(error) }) },
      ],
    };
  }
}

/** Changes when a file that the health depends on does, or when a repository comes or goes. It runs nothing. */
export function healthStamp(env: Environment): string {
  const layout = layoutOf(env);
  const record = readBridgeConfig(layout);
  const places = placesIn(env, layout, undefined, record?.vault);
  const roots = gatedRoots(places);
  const files = [
    ...layoutsOf(env).flatMap((own) => examinedFiles(env, own, roots)),
    ...[HOOK_ENTRY, BRIDGE_CONFIG, LISTING].map((name) => join(layout.bridge, name)),
    ...(record?.node ? [record.node] : []),
    settingsPath(places),
  ];
  return JSON.stringify([roots, roots.map(identityOf), storeProblems(places), files.map(stampOf)]);
}

async function probe(env: Environment, bundle: Bundle, wanted?: string, here?: Here): Promise<Health> {
  const layout = layoutOf(env);
  const { settings, problem: unreadable } = readSettingsFile(layout);
  const installed = installedAgents(env);
  if (installed.length === 0 && ![layout.entry, join(layout.bridge, BRIDGE_CONFIG)].some((path) => existsSync(path))) {
    const others = [unreadable, activePaceflow(layout, settings)].filter((problem) => problem !== undefined);
    const path = layout.config;
    const cure = "Set them up in Obsidian, or run `pace install --vault DIR`.";
    const absent: Problem = { kind: "not-installed", path, ...stated(PROBLEMS.NOT_INSTALLED, { path }), cure };
    return { ...NOTHING, problems: [absent, ...others] };
  }

  const record = readBridgeConfig(layout);
  const places = placesIn(env, layout, settings, record?.vault);
  const layouts = layoutsOf(env);
  const roots = [...new Set([...(here?.roots ?? []), ...(here?.only ? [] : gatedRoots(places))])];
  const reports = await Promise.all(layouts.map((own) => examineAgent(env, own, roots)));
  const { state, problem: outdated } = bridgeState(layout, layouts, bundle);
  return {
    problems: [
      // A missing Node is one problem, however many agents miss it.
      ...new Map(reports.flatMap(({ problems }) => problems).map((problem) => [problem.message, problem])).values(),
      ...vaultProblems(places, wanted),
      ...storeProblems(places),
      ...(outdated ? [outdated] : []),
    ],
    gateRuns: reports.every(({ gateRuns }) => gateRuns),
    node: reports[0]?.node,
    bridge: { path: layout.bridge, release: readListing(layout.bridge)?.release, state },
    vault: record?.vault,
    agents: reports.map(({ agent, name, hooks }) => ({ agent, name, hooks, lastRan: lastRan(layout.bridge, agent) })),
  };
}

function bridgeState(
  layout: Layout,
  agentLayouts: Layout[],
  bundle: Bundle,
): { state: NonNullable<Health["bridge"]>["state"]; problem?: Problem } {
  const { bridge } = layout;
  const listing = readListing(bridge);
  if (listing && compareVersions(listing.release, bundle.release) > 0) {
    return { state: "newer", problem: bridgeNewer(bridge, listing.release, bundle.release) };
  }
  if (listing && listing.build !== bundle.build) {
    const values = { path: bridge, installed: `${listing.release}, build ${listing.build}`, offered: bundle.release };
    const cure = "Update it in Obsidian's settings, or run `pace install`.";
    const problem: Problem = { kind: "bridge-older", path: bridge, ...stated(PROBLEMS.BRIDGE_OLDER, values), cure };
    return { state: "older", problem };
  }
  const skills = agentLayouts.flatMap((own) => skillsIn(bundle, own.agent).map(({ name }) => skillPath(own, name)));
  const path = [
    ...(listing ? [] : [join(bridge, LISTING)]),
    ...(readBridgeConfig(layout) ? [] : [join(bridge, BRIDGE_CONFIG)]),
    ...Object.entries(bundle.files).flatMap(([name, text]) =>
      readOrEmpty(join(bridge, name)) === text ? [] : [join(bridge, name)],
    ),
    ...[join(bridge, "bin", "pace"), ...skills].filter((file) => !isFile(file)),
  ][0];
  if (path === undefined) return { state: "current" };
  const damaged = stated(PROBLEMS.BRIDGE_FILE_DAMAGED, { path });
  return { state: "damaged", problem: { kind: "bridge-damaged", path, ...damaged, cure: REPAIR } };
}

function vaultProblems(places: Places, wanted: string | undefined): Problem[] {
  const { vault, installedVault = vault } = places;
  const problems: Problem[] = vault !== undefined && isVaultMissing(places) ? [vaultMissing(vault)] : [];
  problems.push(...vaultOverridden(places));
  if (wanted === undefined) return problems;
  if (installedVault === undefined) {
    const cure = "Run `pace install --vault DIR`, or Repair the bridge in Obsidian's settings.";
    problems.push({
      kind: "vault-differs",
      path: places.store,
      ...stated(PROBLEMS.VAULT_NOT_USED, { vault: wanted }),
      cure,
    });
  } else if (!samePath(installedVault, realPath(wanted), PLATFORM)) problems.push(vaultDiffers(installedVault, wanted));
  return problems;
}

/** Either file denies all code while it is damaged. */
function storeProblems(places: Places): Problem[] {
  const readers = [
    [settingsPath(places), readSettings],
    [registryPath(places), readRegistry],
  ] as const;
  return readers.flatMap(([path, read]): Problem[] => {
    try {
      read(places);
      return [];
    } catch (error) {
      return [{ kind: "store-damaged", path, ...statementOf(error) }];
    }
  });
}

/** Those of the projects that are on. It asks git nothing, because this also runs on Obsidian's thread. */
function gatedRoots(places: Places): string[] {
  if (storeProblems(places).some(({ path }) => path === registryPath(places))) return [];
  return readRegistry(places)
    .filter(({ switched }) => switched !== "off")
    .flatMap(({ roots }) => roots.find((root) => existsSync(root)) ?? [])
    .filter((root) => !isDisabled(root));
}
