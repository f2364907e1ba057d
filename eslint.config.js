import js from "@eslint/js";
import obsidianmd from "eslint-plugin-obsidianmd";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const SOURCE = ["hook-bridge/**/*.ts", "plugin/**/*.ts"];
const folders = (...names) => `(^|/)(${names.join("|")})/`;
const OBSIDIAN = "^(obsidian$|@codemirror/)";
const NODE = "^(node:|chokidar$)";

/** Imports run one way: host.ts, hooks, cli → actions, install → store, importers → protocol. */
const layer = (files, forbidden, ignores = []) => ({
  files: [files],
  ignores,
  rules: {
    "no-restricted-imports": [
      "error",
      { patterns: forbidden.map((regex) => ({ regex, message: "See the layers in docs/architecture.md." })) },
    ],
  },
});
const DOORS = ["plugin", "hooks", "cli"];

export default defineConfig(
  { ignores: ["dist", "main.js", ".demo", "screenshots"] },
  {
    files: ["**/*.{js,mjs}"],
    extends: [js.configs.recommended],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: ["plugin/**/*.ts"], extends: [obsidianmd.configs.recommended.filter(appliesToSource)] },
  {
    files: SOURCE,
    extends: [js.configs.recommended, tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  layer("hook-bridge/protocol/**/*.ts", [
    OBSIDIAN,
    NODE,
    folders(...DOORS, "actions", "install", "store", "importers"),
  ]),
  layer("hook-bridge/importers/**/*.ts", [OBSIDIAN, NODE, folders(...DOORS, "actions", "install", "store")]),
  layer("hook-bridge/store/**/*.ts", [OBSIDIAN, folders(...DOORS, "actions", "install", "importers")]),
  layer("hook-bridge/{actions,install}/**/*.ts", [OBSIDIAN, folders(...DOORS)]),
  layer("hook-bridge/hooks/**/*.ts", [OBSIDIAN, folders("plugin", "cli")]),
  layer("hook-bridge/cli/**/*.ts", [OBSIDIAN, folders("plugin", "hooks")]),
  layer("plugin/**/*.ts", [NODE, "hook-bridge/(?!protocol/)", folders("host")], ["plugin/host.ts", "plugin/host/**"]),
  layer("plugin/{host.ts,host/**/*.ts}", [OBSIDIAN, folders("hooks", "cli")]),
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
