// The bridge is not minified: people can read what their agent runs, also inside main.js.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { bundle } from "./bundle.mjs";
import { licenceNotices } from "./notices.mjs";

/** The installed scripts, from hook-bridge/runtime/entries/. Each only loads the bridge and calls it. */
const ENTRIES = ["hook", "pace", "host"];

/** Large libraries are bundles of their own, which a call loads only if it uses them. Import them by name. */
const LIBRARIES = {
  "@lezer/markdown": "markdown.cjs",
  chokidar: "chokidar.cjs",
  "jsonc-parser": "jsonc.cjs",
  "picomatch/posix": "picomatch.cjs",
  "proper-lockfile": "lockfile.cjs",
  "smol-toml": "toml.cjs",
  unbash: "unbash.cjs",
  yaml: "yaml.cjs",
};

/** Parts live in a folder named for the build, so that an update never mixes two builds in one running hook. */
const BUILD_MARK = "BUILD_ID_HERE";

const sourceOf = (file) => resolve("hook-bridge", file);

/** All that an install writes, and the source files that went into it. */
export async function buildBridge(release) {
  const bundles = await Promise.all([
    named(`parts/${BUILD_MARK}/bridge.cjs`, buildOwnCode()),
    ...Object.entries(LIBRARIES).map(([name, file]) => named(`parts/${BUILD_MARK}/${file}`, buildPart(name))),
    ...ENTRIES.map((name) => named(`${name}.cjs`, buildEntry(name, BUILD_MARK))),
  ]);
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
  const [cli, copyPlugin] = await Promise.all([buildEntry("cli", build), buildPart(sourceOf("cli/copy-plugin.ts"))]);
  return {
    "bridge.json": `${JSON.stringify(listing, null, 2)}\n`,
    "cli.cjs": `#!/usr/bin/env node\n${cli.text}`,
    "copy-plugin.cjs": copyPlugin.text,
  };
}

async function named(name, building) {
  return { name, ...(await building) };
}

function buildEntry(name, build) {
  const define = { PARTS_FOLDER: JSON.stringify(`parts/${build}`) };
  return bundle({ entryPoints: [sourceOf(`runtime/entries/${name}.ts`)], define });
}

/** A part is one function, so that the hook compiles its text as it was read, without a copy. */
async function buildPart(entry, options) {
  const { text, inputs } = await bundle({ entryPoints: [entry], ...options });
  return { text: `(function (module, exports, require) {\n${text}})`, inputs };
}

function buildOwnCode() {
  const libraries = Object.entries(LIBRARIES).map(([name, file]) => [name, `./${file}`]);
  const paths = new Map([...libraries, ["./copy-plugin", "../../copy-plugin.cjs"]]);
  const elsewhere = {
    name: "elsewhere",
    setup(bundler) {
      const filter = new RegExp(`^(?:${[...paths.keys()].join("|")})$`);
      bundler.onResolve({ filter }, ({ path }) => ({ path: paths.get(path), external: true }));
    },
  };
  const alias = { "zod/mini": sourceOf("runtime/lean-zod.ts") };
  return buildPart(sourceOf("main.ts"), { alias, plugins: [elsewhere] });
}
