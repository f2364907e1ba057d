// The bridge is not minified: people can read what their agent runs, also inside main.js.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { bundle } from "./bundle.mjs";
import { licenceNotices } from "./notices.mjs";
import { buildPart, buildParts, sourceOf } from "./parts.mjs";

/** The installed scripts, from hook-bridge/runtime/entries/. Each only loads the bridge and calls it. */
const ENTRIES = ["hook", "pace", "host"];

/** Parts live in a folder named for the build, so that an update never mixes two builds in one running hook. */
const BUILD_MARK = "BUILD_ID_HERE";

/** All that an install writes, and the source files that went into it. */
export async function buildBridge(release) {
  const [parts, ...scripts] = await Promise.all([buildParts(), ...ENTRIES.map((name) => buildEntry(name, BUILD_MARK))]);
  const bundles = [...parts.map((part) => ({ ...part, name: `parts/${BUILD_MARK}/${part.name}` })), ...scripts];
  const inputs = bundles.flatMap((built) => built.inputs);
  const skills = readdirSync("skills").sort();
  const entries = [
    ...bundles.map(({ name, text }) => [name, text]),
    ...skills.map((name) => [`skills/${name}.md`, readFileSync(`skills/${name}/SKILL.md`, "utf8")]),
    ["LICENSES.txt", licenceNotices(inputs)],
  ];
  const build = createHash("sha256").update(JSON.stringify(entries)).digest("hex").slice(0, 12);
  const files = Object.fromEntries(entries.map((entry) => entry.map((text) => text.replaceAll(BUILD_MARK, build))));
  return { bridge: { release, build, files }, inputs };
}

/** What the npm package has in dist/ besides the bridge. */
export async function buildPackageFiles({ release, build, files }) {
  const listing = { version: 1, release, build, files: Object.keys(files) };
  const [cli, copyPlugin] = await Promise.all([
    buildEntry("cli", build),
    buildPart({ entryPoints: [sourceOf("cli/copy-plugin.ts")] }),
  ]);
  return {
    "bridge.json": `${JSON.stringify(listing, null, 2)}\n`,
    "cli.cjs": `#!/usr/bin/env node\n${cli.text}`,
    "copy-plugin.cjs": copyPlugin.text,
  };
}

async function buildEntry(name, build) {
  const define = { PARTS_FOLDER: JSON.stringify(`parts/${build}`) };
  return { name: `${name}.cjs`, ...(await bundle({ entryPoints: [sourceOf(`runtime/entries/${name}.ts`)], define })) };
}
