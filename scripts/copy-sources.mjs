import { cpSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const CHECKOUT = fileURLToPath(new URL("..", import.meta.url));
const GENERATED = [".git", "node_modules", "dist", "main.js", "styles.css", ".demo", "screenshots"];

/** A copy of the checkout with nothing built, so that building it disturbs nothing here. */
export function copySources(folder, { dependencies }) {
  cpSync(CHECKOUT, folder, { recursive: true, filter: (path) => !GENERATED.includes(relative(CHECKOUT, path)) });
  if (dependencies) symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"), "junction");
  return folder;
}
