// The scan of Obsidian's community directory: its own rules, unchanged, on the whole repository. One error fails it.
import obsidianmd from "eslint-plugin-obsidianmd";
import { defineConfig } from "eslint/config";

export default defineConfig({ ignores: ["dist", "main.js", ".demo", "screenshots"] }, obsidianmd.configs.recommended, {
  files: ["**/*.{ts,tsx}"],
  languageOptions: { parserOptions: { projectService: true } },
});
