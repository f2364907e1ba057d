import { Component, type Vault } from "obsidian";
import { LINK_NOTE } from "../hook-bridge/protocol/artifacts/link-note";
import { ARTIFACTS } from "../hook-bridge/protocol/plan/change";
import type { ProjectView } from "../hook-bridge/protocol/views/project";
import { isPresent } from "../hook-bridge/protocol/views/sessions";
import { errorWords } from "./error-words";
import type { VaultHost } from "./host";
import { Listeners } from "./listeners";
import { followVault } from "./vault-changes";

/** An action writes several files, and the project is read once for them all. */
const SETTLE_MS = 60;
const RECHECK_MS = 10_000;

/** The vault may have had the folder already, in another letter case. */
const PROJECTS_FOLDER = /^projects(?:\/|$)/i;

/** The name of the project's folder that a path in the vault leads into. */
export function projectNameIn(path: string): string | undefined {
  return PROJECTS_FOLDER.test(path) ? path.split("/")[1] : undefined;
}

/** Every project as it is on disk now. A view is replaced, never altered, and only when it differs. */
export class Projects extends Component {
  /** False until the first reading is whole. Some projects may be shown before that. */
  ready = false;
  /** Why the projects cannot be read, such as a damaged registry. */
  problem: string | undefined;
  private readonly views = new Map<string, ProjectView>();
  private readonly listeners = new Listeners<ReadonlySet<string>>();
  private readonly timers = new Map<string | undefined, number>();
  private reading = Promise.resolve();
  private stopped = false;

  constructor(
    private readonly vault: Vault,
    private readonly host: () => Promise<VaultHost>,
  ) {
    super();
  }

  all(): ProjectView[] {
    return [...this.views.values()].sort((one, other) => (one.name < other.name ? -1 : 1));
  }

  named(name: string): ProjectView | undefined {
    return this.views.get(name);
  }

  /** The project whose folder in the vault holds this path. */
  holding(path: string): ProjectView | undefined {
    const name = projectNameIn(path);
    return name === undefined ? undefined : this.named(name);
  }

  /** Calls `listener` with the names of the projects that changed, until the returned function is called. */
  subscribe(listener: (changed: ReadonlySet<string>) => void): () => void {
    return this.listeners.add(listener);
  }

  /** `watching` reports what Obsidian does not see. */
  async start(watching: Promise<VaultHost>): Promise<void> {
    const host = await watching.catch(() => undefined);
    // The reading fails in the same way, and shows why.
    if (!host || this.stopped) return this.refresh();
    followVault(this, this.vault, (path) => this.vaultChanged(path));
    this.registerInterval(window.setInterval(() => this.recheck(), RECHECK_MS));
    // Watching many projects takes longer to set up than reading them. The second reading finds what changed meanwhile.
    await this.refresh();
    if (this.stopped) return;
    await host.watch((name) => this.refreshSoon(name));
    await this.refresh();
  }

  /** Reads one project again, or all. Readings take turns, so an older one never overwrites a newer. */
  refresh(name?: string): Promise<void> {
    const read = (): Promise<void> => this.read(name);
    return (this.reading = this.reading.then(read, read));
  }

  onunload(): void {
    this.stopped = true;
    this.listeners.clear();
    for (const timer of this.timers.values()) window.clearTimeout(timer);
  }

  private vaultChanged(path: string): void {
    const file = path.split("/").slice(2).join("/");
    if (PROJECTS_FOLDER.test(path) && ["", LINK_NOTE, ...ARTIFACTS].includes(file))
      this.refreshSoon(projectNameIn(path));
  }

  /** What no watched file shows: a pause runs out, a session's process ends, checked code is edited, a fault is cured. */
  private recheck(): void {
    if (this.problem !== undefined) return this.refreshSoon(undefined);
    for (const { name, pausedUntil, sessions, dialogs, changes, faults } of this.views.values()) {
      const checked = changes.some(({ record }) => record.verification ?? record.signOff);
      const isBlocked = faults.some(({ blocking }) => blocking);
      if (pausedUntil !== undefined || dialogs.length > 0 || sessions.some(isPresent) || checked || isBlocked)
        this.refreshSoon(name);
    }
  }

  private refreshSoon(name: string | undefined): void {
    if (this.stopped) return;
    window.clearTimeout(this.timers.get(name));
    const timer = window.setTimeout(() => void this.refresh(name), SETTLE_MS);
    this.timers.set(name, timer);
  }

  private showEarly(some: ProjectView[]): void {
    const added = some.filter(({ name }) => !this.views.has(name));
    for (const view of added) this.views.set(view.name, view);
    this.listeners.tell(new Set(added.map(({ name }) => name)));
  }

  private async read(wanted: string | undefined): Promise<void> {
    if (this.stopped) return;
    const { ready, problem } = this;
    const names = wanted === undefined || !ready || problem !== undefined ? undefined : [wanted];
    const changed = new Set<string>();
    try {
      const views = await (await this.host()).readProjects(names, ready ? undefined : (some) => this.showEarly(some));
      const fresh = new Map(views.map((view) => [view.name, view]));
      for (const name of new Set([...(names ?? this.views.keys()), ...fresh.keys()])) {
        const view = fresh.get(name);
        if (JSON.stringify(view) === JSON.stringify(this.views.get(name))) continue;
        changed.add(name);
        if (view) this.views.set(name, view);
        else this.views.delete(name);
      }
      this.problem = undefined;
    } catch (error) {
      this.problem = errorWords(error);
    }
    this.ready = true;
    if (changed.size === 0 && ready && problem === this.problem) return;
    this.listeners.tell(changed);
  }
}
