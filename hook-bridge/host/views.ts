import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { followRenames } from "../actions/projects/rename";
import { unreadableView, viewOf } from "../actions/reading/view";
import { isRefusal } from "../protocol/refusal";
import type { ProjectView } from "../protocol/views/project";
import { followInstall, type Places } from "../store/projects/places";
import { exists, projectNamed, projectNames } from "../store/projects/project";
import { readRegistry } from "../store/projects/registry";
import { projectsFolder } from "../store/projects/vault-folders";
import { allSessions } from "../store/sessions/sessions";
import { Watcher, type OnChange } from "./watcher";

const PROJECTS_PER_SLICE = 10;

export type ProjectViews = {
  /** All of them, or those of `names` that still exist. Of many, `onSome` is given the first ones sooner. */
  readProjects(names?: string[], onSome?: (views: ProjectView[]) => void): Promise<ProjectView[]>;
  /** Reports changes to what Obsidian does not see: the store, and artifacts in repositories. It lasts as long as the host. */
  watch(onChange: OnChange): Promise<void>;
};

/** What waits for the person has usually just been written. */
function latestFirst({ vault }: Places, names: string[]): string[] {
  if (vault === undefined) return names;
  const folder = projectsFolder(vault);
  const savedAt = (path: string): number => (existsSync(path) ? statSync(path).mtimeMs : 0);
  const times = new Map(names.map((name) => [name, savedAt(join(folder, name, "task.md"))]));
  return names.toSorted((one, other) => (times.get(other) ?? 0) - (times.get(one) ?? 0));
}

export function projectViews(places: Places): ProjectViews {
  let watcher: Watcher | undefined;
  return {
    async readProjects(names, onSome) {
      followInstall(places);
      // A project that cannot be followed is still read from its folder.
      await followRenames(places).catch((error: unknown) => {
        if (!isRefusal(error)) console.error("PACE Control cannot follow a rename.", error);
      });
      const registry = readRegistry(places);
      const sessions = allSessions(places);
      const views: ProjectView[] = [];
      for (const [index, name] of (names ?? latestFirst(places, projectNames(places, registry))).entries()) {
        try {
          const project = projectNamed(places, registry, name);
          if (!exists(project)) continue;
          await watcher?.follow(project);
          views.push(viewOf(project, sessions));
        } catch (error) {
          views.push(unreadableView(name, error));
        }
        const slices = (index + 1) / PROJECTS_PER_SLICE;
        // Each showing costs a drawing, so they grow rarer.
        if (slices >= 1 && Number.isInteger(Math.log2(slices))) onSome?.([...views]);
        // Other calls get their turn.
        if (Number.isInteger(slices)) await setImmediate();
      }
      return views;
    },
    watch: (onChange) => (watcher ??= new Watcher(places, onChange)).ready,
  };
}
