import { basename, dirname, resolve } from "node:path";
import { watch, type ChokidarOptions } from "chokidar";
import { within } from "../protocol/paths";
import { ARTIFACTS } from "../protocol/plan/change";
import { unlessRefused } from "../protocol/refusal";
import { hasCode, PLATFORM } from "../store/files/disk";
import { followInstall, type Places } from "../store/projects/places";
import type { Project } from "../store/projects/project";
import { readRegistry } from "../store/projects/registry";
import { readSession } from "../store/sessions/sessions";

/** Without a name, any project may have changed. */
export type OnChange = (project?: string) => void;

/** Locks, drafts and caches are left out: reading a project can write them. */
const SHOWN =
  /^(?:|settings\.json|projects\.json|sessions(?:\/[^/]+\.jsonl)?|projects(?:\/[^/]+(?:\/events\.jsonl|\/(?:changes|closed|flagged|unread|dialogs)(?:\/[^/]+\.jsonl?)?)?)?)$/;

/** Tells which project a file outside Obsidian's sight belongs to, each time one changes. */
export class Watcher {
  readonly ready: Promise<void>;
  private readonly watched = new Set<string>();
  private readonly sessionProjects = new Map<string, string>();
  private entries: Map<string, string> | undefined;

  constructor(
    private readonly places: Places,
    private readonly onChange: OnChange,
  ) {
    // The store may not exist yet, so the watch starts in the folder above it.
    const above = dirname(places.sharedStore);
    // So may the install's ID, so every install's folder is watched.
    const inAnyStore = (path: string): string | undefined =>
      within(places.sharedStore, resolve(path), PLATFORM)?.replace(/^installs(?:$|\/[^/]+\/?)/, "");
    const ignored = (path: string): boolean => resolve(path) !== above && !SHOWN.test(inAnyStore(path) ?? "..");
    this.entries = this.readEntries();
    this.ready = this.start(above, { ignored }, (path) => this.storeChanged(path));
  }

  /** Starts watching a project's artifacts, if they are in its repository. */
  async follow({ name, root, artifacts, entry }: Project): Promise<void> {
    if (!entry || artifacts !== root || this.watched.has(root)) return;
    const ignored = (path: string): boolean =>
      resolve(path) !== root && !ARTIFACTS.some((artifact) => artifact === basename(path));
    await this.start(root, { ignored, depth: 0 }, () => this.onChange(name));
  }

  private start(folder: string, options: ChokidarOptions, changed: (path: string) => void): Promise<void> {
    const watcher = watch(folder, { ...options, ignoreInitial: true, ignorePermissionErrors: true, atomic: false });
    this.watched.add(folder);
    watcher.on("all", (_event, path) => changed(path));
    watcher.on("error", (error) => {
      // A file that was renamed or removed before its watch began is no fault.
      if (!hasCode(error, "ENOENT")) console.error(`PACE Control cannot watch ${folder}.`, error);
    });
    return new Promise((ready) => watcher.once("ready", () => ready()));
  }

  private storeChanged(path: string): void {
    const moved = followInstall(this.places);
    const [top, name] = within(this.places.store, resolve(path), PLATFORM)?.split("/") ?? [];
    if (moved || basename(path) === "settings.json") this.onChange();
    else if (top === "projects.json") this.registryChanged();
    else if (top === "projects" && name) this.onChange(name);
    else if (top === "sessions" && name) this.sessionChanged(basename(name, ".jsonl"));
  }

  private sessionChanged(id: string): void {
    const [before, now] = [this.sessionProjects.get(id), readSession(this.places, id).project];
    if (now !== undefined) this.sessionProjects.set(id, now);
    for (const name of new Set([before, now])) if (name !== undefined) this.onChange(name);
  }

  private registryChanged(): void {
    const [before, now] = [this.entries, this.readEntries()];
    this.entries = now;
    if (!before || !now) return this.onChange();
    for (const name of new Set([...before.keys(), ...now.keys()])) {
      if (before.get(name) !== now.get(name)) this.onChange(name);
    }
  }

  /** Undefined while the registry is damaged. Reading the projects reports that. */
  private readEntries(): Map<string, string> | undefined {
    return unlessRefused(() => new Map(readRegistry(this.places).map((entry) => [entry.name, JSON.stringify(entry)])));
  }
}
