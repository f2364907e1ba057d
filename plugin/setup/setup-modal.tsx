import { Modal, Notice } from "obsidian";
import { AGENT_IDS, AGENT_NAMES, type AgentId } from "../../hook-bridge/protocol/agents";
import type { FoundNode, Health, InstallPreview } from "../../hook-bridge/protocol/views/setup";
import type { Control } from "../control";
import { openSidebar } from "../control-center/open-sidebar";
import { errorWords, report } from "../error-words";
import { banner, button, redraw } from "../ui/elements";
import { openModal } from "../ui/prompts";
import { checkbox } from "./checkbox";
import { drawPathChoice } from "./path-choice";
import { drawWayTo, healthText, problemText } from "./problems";
import { SETTINGS } from "./settings-strings";
import { TEXT } from "./strings";
import { drawWrites } from "./writes";

type Job = keyof typeof TEXT.titles;

export function jobFor(health: Health | undefined): Job {
  if (!health?.bridge) return "install";
  return health.bridge.state === "older" ? "update" : "repair";
}

/** Shows what an install, an update or a repair would write. It writes nothing before the click. */
export function openSetup(control: Control): void {
  openModal(control, new SetupModal(control, jobFor(control.health.latest)));
}

class SetupModal extends Modal {
  private readonly choices: { node: FoundNode | undefined; agents: AgentId[]; force: boolean; migrate: boolean } = {
    node: undefined,
    agents: [],
    force: false,
    migrate: false,
  };
  private folder = "";
  /** What stands in the two fields, and has not been used yet. */
  private readonly typed = { node: "", folder: "" };
  /** Another folder is only tried until the install keeps it. */
  private trial: { folder: string | undefined } | undefined;
  private autoApproveImports: boolean | undefined;
  private readonly body = createDiv({ text: TEXT.looking });
  private readonly problem = createDiv({ attr: { role: "alert" } });
  private readonly confirm: HTMLButtonElement;

  constructor(
    private readonly control: Control,
    private readonly job: Job,
  ) {
    super(control.app);
    this.setTitle(TEXT.titles[job]).modalEl.addClass("pace-modal", "pace-setup");
    if (job === "install") this.contentEl.createEl("p", { text: TEXT.intro });
    this.contentEl.append(this.body);
    // Outside the part that scrolls, so that it is always in sight.
    this.modalEl.append(this.problem);
    const buttons = this.modalEl.createDiv({ cls: "modal-button-container" });
    this.confirm = button(buttons, TEXT.actions[job], () => this.attempt(() => this.install()), "mod-cta");
    this.confirm.disabled = true;
    button(buttons, TEXT.notNow, () => this.close(), "mod-cancel");
  }

  onOpen(): void {
    void this.attempt(async () => {
      const host = await this.control.host();
      this.choices.node = await host.findNode();
      await this.preview();
      if (this.job !== "install") return;
      this.autoApproveImports = (await host.readSettings()).autoApproveImports;
      await this.preview();
    });
  }

  onClose(): void {
    if (this.trial) this.control.restoreClaudeFolder().catch(report);
  }

  private async attempt(work: () => Promise<void>): Promise<void> {
    this.problem.empty();
    try {
      await work();
    } catch (error) {
      banner(this.problem, "error", errorWords(error));
    }
  }

  private async preview(): Promise<void> {
    const host = await this.control.host();
    const preview = await host.previewInstall(this.choices);
    this.folder = await host.claudeFolder();
    this.confirm.disabled = preview.obstacles.length > 0;
    redraw(this.body, () => this.draw(preview));
  }

  private async useNode(typed: string): Promise<void> {
    const node = await (await this.control.host()).findNode(typed);
    // The search goes on past a path that does not run, and ends at the Node that it found before.
    const fellBack = node?.path === this.choices.node?.path && node?.path !== typed.trim();
    if (!node || fellBack) throw new Error(TEXT.badNode(typed));
    this.choices.node = node;
    this.typed.node = "";
    await this.preview();
  }

  /** What was ticked was about the other folder. */
  private async useFolder(typed: string): Promise<void> {
    const { control, choices } = this;
    const host = await control.host();
    const folder = typed.trim() === "" ? undefined : await host.findFolder(typed);
    if (folder === undefined && typed.trim() !== "") throw new Error(TEXT.badFolder(typed));
    await host.useClaudeFolder(folder);
    this.trial = { folder };
    this.typed.folder = "";
    Object.assign(choices, { force: false, migrate: false, node: choices.node ?? (await host.findNode()) });
    await this.preview();
  }

  private async install(): Promise<void> {
    const { control, autoApproveImports, typed } = this;
    if (typed.node.trim()) await this.useNode(typed.node);
    // The writes on screen are for another folder than the one that is typed.
    if (typed.folder.trim()) return this.useFolder(typed.folder);
    const host = await control.host();
    await host.install(this.choices);
    if (this.trial) await control.useClaudeFolder(this.trial.folder);
    this.trial = undefined;
    if (autoApproveImports !== undefined) await host.updateSettings({ autoApproveImports });
    const [health] = await Promise.all([control.health.probe(), control.projects.refresh()]);
    this.close();
    new Notice(health.problems.length === 0 ? TEXT.done : healthText(health));
    if (this.job === "install") openSidebar(control).catch(report);
  }

  private draw(preview: InstallPreview): void {
    const { body, choices } = this;
    const { obstacles, warnings, paceflow } = preview;
    const choose = (key: "force" | "migrate") => (checked: boolean) => {
      choices[key] = checked;
      void this.attempt(() => this.preview());
    };
    for (const problem of [...obstacles, ...warnings]) {
      drawWayTo(banner(body, "warning", problemText(problem)), this.control, problem);
    }
    if (choices.force || obstacles.some(({ kind }) => kind === "vault-differs" || kind === "bridge-newer")) {
      checkbox(body, { name: TEXT.force }, choices.force, choose("force"));
    }
    if (paceflow) {
      checkbox(
        body,
        { name: TEXT.migrate, desc: TEXT.migrateHint(paceflow.backup) },
        choices.migrate,
        choose("migrate"),
      );
    }
    this.drawAgents(preview);
    this.drawPaths();
    // What would be written to a file that cannot be read is unknown.
    if (!obstacles.some(({ kind }) => kind === "settings-unreadable")) drawWrites(body, preview);
    if (this.autoApproveImports === undefined) return;
    checkbox(body, SETTINGS.autoApproveImports, this.autoApproveImports, (on) => (this.autoApproveImports = on));
  }

  /** With Claude Code alone there is nothing to choose. The last agent cannot be unticked. */
  private drawAgents({ offered, settings }: InstallPreview): void {
    const chosen = settings.map(({ agent }) => agent);
    if (![...offered, ...chosen].includes("codex")) return;
    for (const agent of AGENT_IDS.filter((id) => offered.includes(id) || (this.job === "install" && id === "claude"))) {
      const words = { name: TEXT.gateAgent(AGENT_NAMES[agent]), desc: agent === "codex" ? TEXT.trustHint : undefined };
      const box = checkbox(this.body, words, chosen.includes(agent), (checked) => {
        this.choices.agents = checked ? [...chosen, agent] : chosen.filter((other) => other !== agent);
        void this.attempt(() => this.preview());
      });
      box.disabled = box.checked && chosen.length === 1;
    }
  }

  private drawPaths(): void {
    const { node } = this.choices;
    drawPathChoice(this.body, {
      words: TEXT.node,
      typed: this.typed.node,
      onType: (typed) => (this.typed.node = typed),
      found: node && { symbol: "square-terminal", name: `Node ${node.version}`, path: node.path },
      use: (typed) => this.attempt(() => this.useNode(typed)),
    });
    drawPathChoice(this.body, {
      words: TEXT.folder,
      typed: this.typed.folder,
      onType: (typed) => (this.typed.folder = typed),
      found: { symbol: "folder", name: "Claude Code", path: this.folder },
      use: (typed) => this.attempt(() => this.useFolder(typed)),
    });
  }
}
