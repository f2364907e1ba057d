// The bundles that the entries load. A hook's time grows with the size of those that it loads, used or not.
import { relative, resolve, sep } from "node:path";
import { bundle } from "./bundle.mjs";

/** Large libraries are parts of their own, which a call loads only if it uses them. Import them by name. */
const LIBRARIES = {
  "@lezer/markdown": "markdown.cjs",
  chokidar: "chokidar.cjs",
  "jsonc-parser": "jsonc.cjs",
  "node-diff3": "diff3.cjs",
  "picomatch/posix": "picomatch.cjs",
  "proper-lockfile": "lockfile.cjs",
  "smol-toml": "toml.cjs",
  unbash: "unbash.cjs",
  yaml: "yaml.cjs",
};

/** The same for these modules of ours, with all that they import. */
const MODULES = {
  "store/changes/work-reading": "work.cjs",
  "store/repository/shell-effects": "shell.cjs",
};

export const sourceOf = (file) => resolve("hook-bridge", file);
export const nameOf = (folder, path) => relative(sourceOf("."), resolve(folder, path)).replaceAll(sep, "/");

/**
 * By file name. `main` has what main.ts imports statically. Each `import()` in it leads to `seldom`, which evaluates a
 * module only when it is asked for.
 */
export async function buildParts() {
  const seldom = new Set();
  const main = await buildOwn({ entryPoints: [sourceOf("main.ts")] }, importsLeave(seldom));
  const lines = [...seldom].sort().map((name) => `exports["${name}"] = () => require("./${name}");`);
  const building = {
    "main.cjs": main,
    "seldom.cjs": buildOwn({ stdin: { contents: ['"use strict";', ...lines].join("\n"), resolveDir: sourceOf(".") } }),
  };
  for (const [name, file] of Object.entries(MODULES)) building[file] = buildOwn({ entryPoints: [sourceOf(name)] });
  for (const [name, file] of Object.entries(LIBRARIES)) building[file] = buildPart({ entryPoints: [name] });
  return Promise.all(Object.entries(building).map(async ([name, part]) => ({ name, ...(await part) })));
}

/** A part is one function, so that the hook compiles its text as it was read, without a copy. */
export async function buildPart(options) {
  const { text, inputs } = await bundle(options);
  return { text: `(function (module, exports, require, givenRuntime) {\n${text}})`, inputs };
}

function buildOwn(entry, ...plugins) {
  const alias = { "zod/mini": sourceOf("runtime/lean-zod.ts") };
  return buildPart({ ...entry, alias, plugins: [otherFiles, ...plugins] });
}

const otherFiles = {
  name: "other-files",
  setup(bundler) {
    const files = { ...LIBRARIES, "./copy-plugin": "../../copy-plugin.cjs" };
    const filter = new RegExp(`^(?:${Object.keys(files).join("|")})$`);
    bundler.onResolve({ filter }, ({ path }) => ({ path: `./${files[path]}`, external: true }));
    bundler.onResolve({ filter: /^\.\/seldom\.cjs$/ }, () => ({ external: true }));
    bundler.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
      const file = MODULES[nameOf(resolveDir, path)];
      return file ? { path: `./${file}`, external: true } : undefined;
    });
  },
};

/** Leaves the target of each `import()` out of the bundle, and adds its name to `seldom`. */
function importsLeave(seldom) {
  return {
    name: "imports-leave",
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
        if (kind !== "dynamic-import") return undefined;
        const name = nameOf(resolveDir, path);
        seldom.add(name);
        return { path: name, namespace: "seldom" };
      });
      bundler.onLoad({ filter: /./, namespace: "seldom" }, ({ path }) => ({
        contents: `module.exports = require("./seldom.cjs")["${path}"]();`,
      }));
    },
  };
}
