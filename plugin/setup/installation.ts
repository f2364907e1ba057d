import { Notice } from "obsidian";
import type { AgentId } from "../../hook-bridge/protocol/agents";
import type { FoundNode, Health, InstallPreview } from "../../hook-bridge/protocol/views/setup";
import type { Control } from "../control";
import { openSidebar } from "../control-center/open-sidebar";
import { errorWords, report } from "../error-words";
import { Listeners } from "../listeners";
import { offerLostRecords } from "./lost-records";
import { healthText } from "./problems";
import { TEXT } from "./strings";

export type Job = keyof typeof TEXT.titles;

export function jobFor(health: Health | undefined): Job {
  if (!health?.bridge) return "install";
  return health.bridge.state === "older" ? "update" : "repair";
}

interface Choices {
  node: FoundNode | undefined;
  agents: AgentId[];
  force: boolean;
  migrate: boolean;
}

/** The state of the set-up dialog. It writes nothing before `install`. */
export class Installation {
  readonly choices: Choices = { node: undefined, agents: [], force: false, migrate: false };
  /** What stands in the two fields, and has not been used yet. */
  readonly typed = { node: "", folder: "" };
  autoApproveImports: boolean | undefined;
  /** What the files held at the last look. */
  found: { preview?: InstallPreview; folder?: string; failure?: string } = {};
  /** Why the last click did nothing. It is shown until the files change. */
  failure: string | undefined;
  /** Another folder is only tried until the install keeps it. */
  private trial: { folder: string | undefined } | undefined;
  private looks = Promise.resolve();
  private readonly listeners = new Listeners();

  constructor(
    readonly control: Control,
    readonly job: Job,
  ) {}

  subscribe(listener: () => void): () => void {
    return this.listeners.add(listener);
  }

  /** Reads the files again. Looks take turns, so an older one never overwrites a newer. */
  look(): Promise<void> {
    return (this.looks = this.looks.then(() => this.read()));
  }

  choose(choices: Partial<Choices>): Promise<void> {
    return this.attempt(() => Promise.resolve(void Object.assign(this.choices, choices)));
  }

  async attempt(work: () => Promise<void>): Promise<void> {
    this.failure = undefined;
    const failure = await work().then(() => undefined, errorWords);
    await this.look();
    this.failure = failure;
    this.listeners.tell();
  }

  async useNode(): Promise<void> {
    const typed = this.typed.node;
    const node = await (await this.control.host()).findNode(typed);
    // The search goes on past a path that does not run, and ends at the Node that it found before.
    const fellBack = node?.path === this.choices.node?.path && node?.path !== typed.trim();
    if (!node || fellBack) throw new Error(TEXT.badNode(typed));
    this.choices.node = node;
    this.typed.node = "";
  }

  /** What was ticked was about the other folder. */
  async useFolder(): Promise<void> {
    const typed = this.typed.folder;
    const host = await this.control.host();
    const folder = typed.trim() === "" ? undefined : await host.findFolder(typed);
    if (folder === undefined && typed.trim() !== "") throw new Error(TEXT.badFolder(typed));
    await host.useClaudeFolder(folder);
    this.trial = { folder };
    this.typed.folder = "";
    Object.assign(this.choices, { force: false, migrate: false });
  }

  async install(close: () => void): Promise<void> {
    const { control, autoApproveImports, typed } = this;
    if (typed.node.trim()) await this.useNode();
    // The writes on screen are for another folder than the one that is typed.
    if (typed.folder.trim()) return this.useFolder();
    const host = await control.host();
    await host.install(this.choices);
    if (this.trial) await control.useClaudeFolder(this.trial.folder);
    this.trial = undefined;
    if (autoApproveImports !== undefined) await host.updateSettings({ autoApproveImports });
    const [health] = await Promise.all([control.health.probe(), control.projects.refresh()]);
    close();
    new Notice(health.problems.length === 0 ? TEXT.done : healthText(health));
    if (this.job === "install") openSidebar(control).catch(report);
    offerLostRecords(control).catch(report);
  }

  end(): void {
    if (this.trial) this.control.restoreClaudeFolder().catch(report);
  }

  private async read(): Promise<void> {
    const found: Installation["found"] = {};
    try {
      const host = await this.control.host();
      const node = this.choices.node ?? (await host.findNode());
      this.choices.node ??= node;
      found.preview = await host.previewInstall(this.choices);
      found.folder = await host.claudeFolder();
      if (this.job === "install") this.autoApproveImports ??= (await host.readSettings()).autoApproveImports;
    } catch (error) {
      found.failure = errorWords(error);
    }
    if (JSON.stringify(found) !== JSON.stringify(this.found)) this.failure = undefined;
    this.found = found;
    this.listeners.tell();
  }
}
