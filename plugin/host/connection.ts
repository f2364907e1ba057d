import { answerFrom } from "../../hook-bridge/host/answer";
import { Child } from "../../hook-bridge/host/child";
import type { HostOpening } from "../../hook-bridge/host/openings";
import { environmentFor } from "../../hook-bridge/host/places";
import { setupMethods, type HostProgram, type SetupMethods } from "../../hook-bridge/host/setup";
import type { OnChange } from "../../hook-bridge/host/watcher";
import type { Environment } from "../../hook-bridge/protocol/environment";
import { refusal, stated, type Stated } from "../../hook-bridge/protocol/refusal";
import { BRIDGE_NEEDS_REPAIR, BRIDGE_STOPPED } from "../../hook-bridge/protocol/refusals/host";
import type { Bundle } from "../../hook-bridge/protocol/views/setup";
import { startFarSetup } from "./far-setup";
import { Launcher } from "./launcher";
import { OnDemand } from "./on-demand";

/** A process that dies again within this time is not mentioned again, and its next start waits. */
const QUIET_MS = 60_000;
const RETRY_MS = 5_000;

/** Leads each call to the set-up or to the installed bridge's process. */
export class Connection {
  launcher: Launcher;
  onStopped: ((why: Stated) => void) | undefined;
  private claudeFolder: string | undefined;
  private onChange: OnChange | undefined;
  private setup: SetupMethods;
  private readonly farSetup = new OnDemand(() => this.startFarSetup());
  private readonly bridge = new OnDemand(
    () => this.startBridge(),
    (why) => this.died(why),
  );
  private diedAt = -Infinity;
  private retry = 0;
  private closed = false;

  constructor(
    private readonly env: Environment,
    private readonly bundle: Bundle,
    private readonly vault: string,
  ) {
    this.launcher = new Launcher("", env, vault);
    this.setup = setupMethods(env, bundle, vault);
  }

  async call(method: string, args: unknown[]): Promise<unknown> {
    try {
      return await (Object.hasOwn(this.setup, method) ? this.callSetup(method, args) : this.bridge.call(method, args));
    } finally {
      if (method === "install" || method === "uninstall") this.bridge.end();
      if (this.closed) this.end();
    }
  }

  useClaudeFolder(folder: string | undefined): void {
    if (folder === this.claudeFolder) return;
    this.claudeFolder = folder;
    this.setup = setupMethods(environmentFor(this.env, folder), this.bundle, this.vault);
    this.end();
  }

  useLauncher(typed: string): void {
    this.launcher = new Launcher(typed, this.env, this.vault);
    this.end();
  }

  /** The watch is renewed in each new process, so it also begins once a bridge is installed. */
  async watch(onChange: OnChange): Promise<void> {
    this.onChange = onChange;
    // Reading the projects fails in the same way, and shows why.
    await this.call("watch", [onChange]).catch(() => undefined);
  }

  close(): void {
    this.closed = true;
    this.onChange = this.onStopped = undefined;
    window.clearTimeout(this.retry);
    this.end();
  }

  private end(): void {
    this.bridge.end();
    this.farSetup.end();
  }

  private callSetup(method: string, args: unknown[]): unknown {
    return this.launcher.words.length > 0 ? this.farSetup.call(method, args) : answerFrom(this.setup)(method, args);
  }

  private startFarSetup(): Promise<Child> {
    return startFarSetup(this.launcher, this.bundle, { vault: this.vault, claudeFolder: this.claudeFolder });
  }

  private async startBridge(): Promise<Child> {
    const { launcher, claudeFolder, bundle } = this;
    const { node, entry, vault } = (await this.callSetup("findHost", [])) as HostProgram;
    const opening: HostOpening = { release: bundle.release, build: bundle.build, vault, claudeFolder };
    const failure = (why: string): Error => refusal(BRIDGE_NEEDS_REPAIR, { why });
    const child = await Child.open(await launcher.command(node, entry), ["openHost", opening], failure);
    // If this fails, so does the call that the process was started for.
    if (this.onChange) await child.call("watch", [this.onChange]).catch(() => undefined);
    return child;
  }

  private died(why: string): void {
    const isRepeat = Date.now() - this.diedAt < QUIET_MS;
    this.diedAt = Date.now();
    if (!isRepeat) this.onStopped?.(stated(BRIDGE_STOPPED, { why }));
    // Anything may have changed unwatched. Reading it again starts the next process.
    window.clearTimeout(this.retry);
    this.retry = window.setTimeout(() => this.onChange?.(), isRepeat ? RETRY_MS : 0);
  }
}
