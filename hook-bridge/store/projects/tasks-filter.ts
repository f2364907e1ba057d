// The Tasks plugin may be set to know its tasks by a tag, which it then writes into them.
import { join } from "node:path";
import * as z from "zod/mini";
import { parseJson } from "../../protocol/json";
import { readOrEmpty } from "../files/disk";
import { obsidianFolder } from "./obsidian-folder";
import type { Project } from "./project";

export function tasksSettingsPath({ places: { vault } }: Project): string | undefined {
  const folder = vault && obsidianFolder(vault);
  return folder && join(folder, "plugins", "obsidian-tasks-plugin", "data.json");
}

export function readFilterTag(project: Project): string | undefined {
  const path = tasksSettingsPath(project);
  const filter = path && z.object({ globalFilter: z.string() }).safeParse(parseJson(readOrEmpty(path))).data;
  return filter && /^#\S+$/.test(filter.globalFilter) ? filter.globalFilter : undefined;
}
