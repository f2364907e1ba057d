import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import obsidianmd from "eslint-plugin-obsidianmd";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const SOURCE = ["hook-bridge/**/*.ts", "plugin/**/*.{ts,tsx}"];
const folders = (...names) => `(^|/)(${names.join("|")})/`;
const OBSIDIAN = "^(obsidian$|@codemirror/)";
const NODE = "^(node:|chokidar$)";

/** From the bottom up. A folder imports only from those before it, and from none in its own inner list. */
const LAYERS = {
  "hook-bridge": [
    "protocol",
    "runtime",
    ["store", "importers"],
    "actions",
    "gate",
    "agents",
    "install",
    ["cli", "host"],
  ],
  "hook-bridge/protocol": [
    "markdown",
    ["plan", "shell"],
    "schemas",
    "artifacts",
    "rules",
    "work",
    "notes",
    "messages",
    "views",
    "devices",
  ],
  "hook-bridge/store": [
    "files",
    "repository",
    "projects",
    "sessions",
    "work",
    "changes",
    "notes",
    "devices",
    "migrate",
  ],
};
const FEATURES = ["control-center", "review", "editor", "dashboards", "notes", "setup", "device", "starting"];

const zones = [
  ...Object.entries(LAYERS).flatMap(([parent, layers]) =>
    layers.flatMap((layer, index) =>
      [layer].flat().map((folder) => ({
        target: `${parent}/${folder}`,
        from: layers
          .slice(index)
          .flat()
          .filter((other) => other !== folder)
          .map((other) => `${parent}/${other}`),
      })),
    ),
  ),
  // Any layer can refuse, so any can name a sentence in refusals/.
  { target: "hook-bridge/protocol/*.ts", from: "hook-bridge/protocol/!(refusals)/**" },
  { target: "hook-bridge/agents", from: "hook-bridge/store" },
  { target: "hook-bridge", from: "plugin" },
  { target: "plugin/ui", from: FEATURES.map((feature) => `plugin/${feature}`) },
].filter(({ from }) => from.length > 0);

const without = (files, forbidden, ignores = []) => ({
  files: [files],
  ignores,
  rules: {
    "no-restricted-imports": [
      "error",
      { patterns: forbidden.map((regex) => ({ regex, message: "See the layers in docs/architecture.md." })) },
    ],
  },
});

export default defineConfig(
  { ignores: ["dist", "main.js", ".demo", "screenshots", "tests/**/fixtures"] },
  {
    files: ["**/*.{js,mjs}"],
    extends: [js.configs.recommended],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: SOURCE, extends: [obsidianmd.configs.recommended.filter(appliesToSource)] },
  // The bridge runs in Node, and a phone never evaluates the host. The layers below keep Node out of all else.
  {
    files: ["hook-bridge/**/*.ts", "plugin/host/**/*.ts"],
    languageOptions: { globals: { ...globals.node, NodeJS: "readonly" } },
    rules: { "obsidianmd/no-nodejs-modules": "off" },
  },
  // It is no part of main.js, and needs a folder for a vault that Obsidian has not opened yet.
  { files: ["hook-bridge/cli/copy-plugin.ts"], rules: { "obsidianmd/hardcoded-config-path": "off" } },
  {
    files: SOURCE,
    extends: [js.configs.recommended, tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: SOURCE,
    plugins: { layers: importX },
    settings: { "import-x/resolver-next": [createNodeResolver({ extensions: [".ts", ".tsx"] })] },
    rules: { "layers/no-restricted-paths": ["error", { zones }] },
  },
  without("hook-bridge/**/*.ts", [OBSIDIAN, "^(node:)?process$"]),
  {
    files: ["hook-bridge/**/*.ts"],
    ignores: ["hook-bridge/runtime/**"],
    rules: {
      "no-restricted-properties": ["error", { object: "process", message: "Use runtime(), or runtime/machine.ts." }],
    },
  },
  without("hook-bridge/{protocol,importers}/**/*.ts", [OBSIDIAN, NODE]),
  without(
    "plugin/**/*.{ts,tsx}",
    [NODE, "hook-bridge/(?!protocol/)", folders("host")],
    ["plugin/host.ts", "plugin/host/**"],
  ),
  without("plugin/{host.ts,host/**/*.ts}", [OBSIDIAN, folders("gate", "cli")]),
  {
    files: ["hook-bridge/{protocol,importers}/**/*.ts"],
    rules: {
      "no-restricted-globals": ["error", "process", "performance"],
      "no-restricted-syntax": [
        "error",
        { selector: "NewExpression[callee.name='Date'][arguments.length=0]", message: "Take the time as an argument." },
        {
          selector: "MemberExpression[object.name='Date'][property.name='now']",
          message: "Take the time as an argument.",
        },
      ],
    },
  },
);

/** The preset also has entries for package.json, which `extends` would turn on for TypeScript. */
function appliesToSource(config) {
  return !config.files?.flat().every((pattern) => String(pattern).endsWith(".json"));
}
