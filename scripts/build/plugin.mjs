import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { transformSync } from "esbuild";
import { bundle, inAscii } from "./bundle.mjs";
import { bridgeSource, linkBridge } from "./embed.mjs";
import { licenceNotices } from "./notices.mjs";
import { nameOf } from "./parts.mjs";

/** Obsidian Sync carries no file over 5 MB. */
const MOST_BYTES = 4_500_000;

/** The lock library's two dependencies patch `fs` and `process`, which in Obsidian are everyone's and outlast us. */
const noPatches = {
  name: "no-patches",
  setup(bundler) {
    const contents = {
      "graceful-fs": 'module.exports = { ...require("fs") };',
      "signal-exit": "module.exports = () => {};",
    };
    bundler.onResolve({ filter: /^(?:graceful-fs|signal-exit)$/ }, ({ path }) => ({ path, namespace: "no-patches" }));
    bundler.onLoad({ filter: /./, namespace: "no-patches" }, ({ path }) => ({ contents: contents[path] }));
  },
};

/** The plugin installs an agent's hooks and never answers one, so the gate stays out of its bundle. */
const noEvents = {
  name: "no-events",
  setup(bundler) {
    bundler.onResolve({ filter: /\/events$/ }, ({ path, resolveDir }) =>
      /^agents\/\w+\/events$/.test(nameOf(resolveDir, path)) ? { path, namespace: "no-events" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "no-events" }, () => ({ contents: "module.exports = {};" }));
  },
};

/** main.js: the licences of all that it holds, the plugin, and the bridge. */
export async function buildPlugin(bridge, bridgeInputs) {
  const { text, inputs } = await bundle({
    entryPoints: ["plugin/main.ts"],
    external: ["obsidian", "electron", "@codemirror/*"],
    plugins: [noPatches, noEvents, linkBridge],
    minify: true,
  });
  const notices = inAscii(licenceNotices([...inputs, ...bridgeInputs])).replaceAll("*/", "* /");
  return withinSizeLimit([`/*!\n${notices}*/`, text, bridgeSource(bridge)].join("\n"));
}

export function withinSizeLimit(main) {
  const bytes = Buffer.byteLength(main);
  if (bytes > MOST_BYTES) throw new Error(`main.js would have ${bytes} bytes, and may have ${MOST_BYTES}.`);
  return main;
}

/** What all features share comes first, so that a feature's own rules can override it. */
export function buildStyles() {
  const sheets = readdirSync("plugin", { recursive: true })
    .map((file) => file.replaceAll(sep, "/"))
    .filter((file) => file.endsWith(".css") && file !== "base.css")
    .sort();
  const css = ["base.css", ...sheets].map((file) => readFileSync(join("plugin", file), "utf8")).join("\n");
  // An iPhone knows some properties, such as user-select, only with a prefix.
  return transformSync(css, { loader: "css", target: "ios16.4", charset: "utf8" }).code;
}
