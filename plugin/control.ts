import { Component, MarkdownView, Platform, type App } from "obsidian";
import type { ProjectView } from "../hook-bridge/protocol/views/project";
import type { ThisDevice } from "./device/this-device";
import { report, reportUnlessUnreachable } from "./error-words";
import { GateHealth } from "./gate-health";
import type { Host, VaultHost } from "./host";
import { projectNameIn, Projects } from "./projects";
import { Starts } from "./starts";

export const REVIEW_VIEW = "pace-review";
export const DEVICE_VIEW = "pace-device";
const CLAUDE_FOLDER = "pace-control:claude-folder";
const LAUNCHER = "pace-control:launcher";

/** A change by its ID, or the plan in a session's plan dialog. */
export interface ReviewTarget {
  project: string;
  change?: string;
  session?: string;
}

/** What a component about one project is given. */
export interface ProjectProps {
  control: Control;
  project: ProjectView;
}

/** What every feature is given: the live projects, the door to Node, and the way to a review. */
export class Control extends Component {
  readonly projects: Projects;
  readonly health = new GateHealth(() => this.host());
  readonly starts = new Starts(() => this.host());
  private connected: Promise<Host> | undefined;
  private unloaded = false;

  constructor(
    readonly app: App,
    readonly device: ThisDevice,
    private readonly connect: () => Promise<Host>,
    private readonly withoutBridge: VaultHost,
  ) {
    super();
    this.projects = this.addChild(new Projects(app.vault, () => this.vaultHost()));
  }

  onload(): void {
    this.whenIdle(async () => {
      await this.device.start().catch(report);
      await this.projects.start(Platform.isMobile ? this.vaultHost() : this.host());
    });
  }

  onunload(): void {
    this.unloaded = true;
    // A host that could not be made has nothing to close.
    this.connected?.then((host) => host.close()).catch(() => undefined);
  }

  /** Runs `work` once the workspace is up, and never inside `onload` or after an unload. */
  whenIdle(work: () => Promise<unknown>): void {
    let timer = 0;
    this.register(() => window.clearTimeout(timer));
    this.app.workspace.onLayoutReady(() => {
      if (!this.unloaded) timer = window.setTimeout(() => void work().catch(report));
    });
  }

  /** What every device can do. A desktop with no bridge reads the notes as a phone does. */
  async vaultHost(): Promise<VaultHost> {
    const host = Platform.isMobile ? undefined : await this.host();
    return host && (await host.hasBridge()) ? host : this.withoutBridge;
  }

  /** What only a desktop can do. */
  host(): Promise<Host> {
    return (this.connected ??= this.connect().then(async (host) => {
      const folder: unknown = this.app.loadLocalStorage(CLAUDE_FOLDER);
      if (typeof folder === "string") await host.useClaudeFolder(folder);
      await host.useLauncher(this.launcher());
      await host.onStopped(report);
      if (this.unloaded) await host.close();
      return host;
    }));
  }

  /** For upkeep that nobody has asked for. It is left out while there is no bridge to do it, which the sidebar says. */
  async inBackground(work: (host: Host) => Promise<unknown>): Promise<void> {
    await this.host().then(work).catch(reportUnlessUnreachable);
  }

  /** This device's command that leads to where the agent runs, such as `wsl.exe -e`. Empty for none. */
  launcher(): string {
    const launcher: unknown = this.app.loadLocalStorage(LAUNCHER);
    return typeof launcher === "string" ? launcher : "";
  }

  /** Another launcher leads to other folders, so the one that was named for Claude Code is forgotten. */
  async useLauncher(launcher: string): Promise<void> {
    if (launcher.trim() !== this.launcher()) await this.useClaudeFolder(undefined);
    this.app.saveLocalStorage(LAUNCHER, launcher.trim() || null);
    await (await this.host()).useLauncher(this.launcher());
    await Promise.all([this.health.probe(), this.projects.refresh()]);
  }

  /** For this device. Obsidian, started from a dock or a menu, does not see the shell's CLAUDE_CONFIG_DIR. */
  async useClaudeFolder(folder: string | undefined): Promise<void> {
    await (await this.host()).useClaudeFolder(folder);
    this.app.saveLocalStorage(CLAUDE_FOLDER, folder ?? null);
  }

  /** Goes back to the folder that is saved, after the set-up has tried another. */
  async restoreClaudeFolder(): Promise<void> {
    const folder: unknown = this.app.loadLocalStorage(CLAUDE_FOLDER);
    await this.useClaudeFolder(typeof folder === "string" ? folder : undefined);
    await Promise.all([this.health.probe(), this.projects.refresh()]);
  }

  /** Carries out an action on a project's files: typing is saved before it, and the screen is current after it. */
  async act<Result>(project: string, action: (host: Host) => Promise<Result>): Promise<Result> {
    try {
      await this.saveEditors(project);
      return await action(await this.host());
    } finally {
      await this.projects.refresh(project);
    }
  }

  /** Shows a plan, with what has been typed into its notes. It decides nothing. */
  async openReview(target: ReviewTarget): Promise<void> {
    const isAsked = this.device
      .requests()
      .some(({ project, change }) => project === target.project && change === target.change);
    const runsElsewhere = isAsked && this.projects.named(target.project)?.root === undefined;
    if (Platform.isMobile || runsElsewhere) return this.openDevice(target);
    if (this.projects.named(target.project)) await this.act(target.project, () => Promise.resolve());
    await this.show(REVIEW_VIEW, target);
    const { project, change = "" } = target;
    const isUnread = this.projects.named(project)?.unread.some(({ id }) => id === change);
    if (isUnread) await this.act(project, (host) => host.markRead(project, [change]));
  }

  /** Shows what other computers ask of this device: about one change, or all of it. */
  openDevice(target?: ReviewTarget & { computer?: string }): Promise<void> {
    return this.show(DEVICE_VIEW, target);
  }

  private async show(type: string, target: object | undefined): Promise<void> {
    const { workspace } = this.app;
    const leaf = workspace.getLeavesOfType(type)[0] ?? workspace.getLeaf("tab");
    await leaf.setViewState({ type, state: { ...target }, active: true });
    await workspace.revealLeaf(leaf);
    leaf.setEphemeralState({ focus: true });
  }

  private async saveEditors(project: string): Promise<void> {
    for (const { view } of this.app.workspace.getLeavesOfType("markdown")) {
      if (view instanceof MarkdownView && projectNameIn(view.file?.path ?? "") === project) await view.save();
    }
  }
}
