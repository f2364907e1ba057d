import { join, resolve } from "node:path";
import { AGENTS } from "../agents/all";
import { BRIDGE_CONFIG, HOST_ENTRY, type BridgeConfig } from "../protocol/schemas/bridge-config";
import type { Bundle } from "../protocol/views/setup";
import { shellWord } from "../protocol/words";
import { namesIn, PLATFORM } from "../store/files/disk";
import { jsonText } from "../store/files/json-file";
import { lastRanFile } from "../store/files/last-ran";
import { missingInstall } from "../store/migrate/move-data";
import { readInstall } from "../store/projects/install-id";
import { dataFolderOf } from "../store/projects/places";
import { LISTING, listingOf, readListing, type Layout } from "./layout";
import { removing, writing, type Step } from "./steps";

/** All that we put in the bridge's folder, where PACEflow's scripts may also live. */
export const BRIDGE_FILES = [
  "hook.cjs",
  "cli.cjs",
  "pace.cjs",
  HOST_ENTRY,
  "parts",
  "skills",
  "bin",
  "LICENSES.txt",
  LISTING,
  BRIDGE_CONFIG,
  ...AGENTS.map(({ id }) => lastRanFile(id)),
];

/** Parts go first and the entries that load them after, so a hook that starts meanwhile finds one whole build. */
export function bridgeSteps(layout: Layout, bundle: Bundle, config: BridgeConfig & { node: string }): Step[] {
  const { bridge, data } = layout;
  const id = readInstall(data) ? undefined : missingInstall(layout);
  const write = (name: string, text: string, mode?: number): Step[] =>
    writing("bridge", join(bridge, name), text, mode);
  const json = (value: object): string => `${jsonText(value, 2)}\n`;
  const { node } = config;
  const isPart = ([name]: [string, string]): number => Number(name.startsWith("parts/"));
  return [
    ...(id ? writing("bridge", id.path, json(id.value)) : []),
    ...configSteps(layout, config),
    ...Object.entries(bundle.files)
      .sort((one, other) => isPart(other) - isPart(one))
      .flatMap(([name, text]) => write(name, text)),
    ...write("bin/pace", shellLauncher(node, bridge), 0o755),
    ...(PLATFORM === "win32" ? write("bin/pace.cmd", batchLauncher(node)) : []),
    ...write(LISTING, json(listingOf(bundle))),
  ];
}

export function configSteps({ bridge, data }: Layout, config: BridgeConfig): Step[] {
  const isBeside = data === dataFolderOf(resolve(bridge, "..", ".."));
  const text = `${jsonText({ ...config, data: isBeside ? undefined : data }, 2)}\n`;
  return [bridge, data].flatMap((folder) => writing("bridge", join(folder, BRIDGE_CONFIG), text));
}

/** Removes the entries that this build lacks. The one that it replaces keeps its parts, for hooks that are still running. */
export function pruningSteps({ bridge }: Layout, { build, files }: Bundle): Step[] {
  const previous = readListing(bridge);
  if (previous === undefined || previous.build === build) return [];
  const entries = namesIn(bridge).filter((name) => previous.files.includes(name) && !(name in files));
  const builds = namesIn(join(bridge, "parts")).filter((name) => name !== build && name !== previous.build);
  return [...entries, ...builds.map((name) => join("parts", name))].flatMap((name) =>
    removing("bridge", join(bridge, name)),
  );
}

/** The hook keeps bytecode beside each part, which would outlast the repair of that part, or be the damage itself. */
export function bytecodeSteps({ bridge }: Layout, { build }: Bundle): Step[] {
  const folder = join(bridge, "parts", build);
  return namesIn(folder)
    .filter((name) => name.includes(".cjs.v") && !name.endsWith(".tmp"))
    .flatMap((name) => removing("bridge", join(folder, name)));
}

function shellLauncher(node: string, bridge: string): string {
  const word = (path: string): string => shellWord(PLATFORM === "win32" ? path.replaceAll("\\", "/") : path);
  return `#!/bin/sh\nexec ${word(node)} ${word(join(bridge, "pace.cjs"))} "$@"\n`;
}

/** cmd reads a script in the console's code page, which must be UTF-8 for a path with accents. */
function batchLauncher(node: string): string {
  const codePage = /[^ -~]/.test(node) ? "@chcp 65001 >nul\r\n" : "";
  return `${codePage}@"${node.replaceAll("%", "%%")}" "%~dp0..\\pace.cjs" %*\r\n`;
}
