import { readFileSync } from "node:fs";
import { build, transform } from "esbuild";

/** gray-matter's own engines run `---js` front matter with eval, and bring a second YAML library. We give it ours. */
const withoutEngines = {
  name: "without-engines",
  setup(bundler) {
    bundler.onLoad({ filter: /gray-matter[\\/]lib[\\/]engines\.js$/ }, () => ({ contents: "module.exports = {};" }));
  },
};

/** esbuild keeps the comments inside a class, and these libraries have 100 KB of them. The bundle indents them again. */
const withoutComments = {
  name: "without-comments",
  setup(bundler) {
    bundler.onLoad({ filter: /node_modules[\\/](?:minisearch|unbash|yaml)[\\/].*\.js$/ }, async ({ path }) => ({
      contents: (await transform(readFileSync(path, "utf8"), { minifyWhitespace: true })).code,
    }));
  },
};

/** One bundle's text, and the files that have code in it. */
export async function bundle({ plugins = [], ...options }) {
  const { outputFiles, metafile } = await build({
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    loader: { ".md": "text", ".base": "text" },
    supported: { "dynamic-import": false },
    // The bundle names its sources, and must be the same wherever node_modules really lies.
    preserveSymlinks: true,
    legalComments: "none",
    metafile: true,
    write: false,
    logLevel: "warning",
    logOverride: { "import-is-undefined": "error" },
    plugins: [withoutEngines, withoutComments, ...plugins],
    ...options,
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  return {
    text: inAscii(outputFiles[0].text.replaceAll("/* @__PURE__ */ ", "")),
    inputs: Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0),
  };
}

/** esbuild leaves regular expressions as they are, and V8 reads a file of plain ASCII faster. */
export function inAscii(code) {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
