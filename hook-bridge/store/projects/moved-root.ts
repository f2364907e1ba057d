// The records name each checkout by its path, so they follow a repository that has moved. Receipts do not.
import { existsSync, readdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { parseJson } from "../../protocol/json";
import { within } from "../../protocol/paths";
import type { RegistryEntry } from "../../protocol/schemas/registry";
import { isFolder, PLATFORM, readOrEmpty } from "../files/disk";
import { writeText } from "../files/durable";
import type { Places } from "./places";
import { projectStore } from "./project";
import { rootOf } from "./registry";

/** Does nothing while the repository is still where `entry` says. A second try finishes an interrupted one. */
export function followMove(places: Places, entry: RegistryEntry | undefined, to: string): void {
  const from = entry?.roots[0];
  if (!entry || from === undefined || from === to || rootOf(entry) !== undefined) return;
  const store = projectStore(places, entry.name);
  const names = isFolder(store) ? readdirSync(store, { recursive: true, encoding: "utf8" }) : [];
  const moved = (json: string): string =>
    parseJson(json) === undefined ? json : JSON.stringify(JSON.parse(json, reviverFor(from, to)));
  for (const name of names.filter((each) => /\.jsonl?$/.test(each))) {
    const text = readOrEmpty(join(store, name));
    if (!/"(?:checkouts?|contents)"/.test(text)) continue;
    writeText(join(store, name), name.endsWith(".json") ? `${moved(text)}\n` : text.replace(/[^\n]+/g, moved));
  }
}

function reviverFor(from: string, to: string): (key: string, value: unknown) => unknown {
  const absolute = (path: string): string => {
    const inside = within(from, path, PLATFORM);
    return inside === undefined ? path : join(to, inside);
  };
  // A worktree beside the repository may have stayed where it was.
  const fromRoot = (path: string): string =>
    path.startsWith("..") && existsSync(resolve(from, path)) ? relative(to, resolve(from, path)) : path;
  return (key, value) => {
    if (key === "checkout" && typeof value === "string") return absolute(value);
    if (key === "checkoutsWithWork" && Array.isArray(value)) return value.map(String).map(absolute);
    if (key === "checkouts" && Array.isArray(value)) return value.map(String).map(fromRoot);
    if (key !== "contents" || !(value instanceof Object) || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([path, content]) => [absolute(path), content]));
  };
}
