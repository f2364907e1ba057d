import { ItemView, type WorkspaceLeaf } from "obsidian";
import type { ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { NotesPanels } from "../notes/notes-panels";
import { HealthWarning } from "../setup/health";
import { WORDS } from "../strings";
import { banner, button, icon, iconButton, redraw } from "../ui/elements";
import { drawInline } from "../ui/markdown";
import { mount } from "../ui/mount";
import { h } from "preact";
import { REASON_ICONS, REASON_NAMES } from "../ui/reasons";
import { drawText } from "../ui/visible-text";
import { answerBlocked } from "./answer-blocked";
import { drawHistoryRow } from "./history/history-view";
import { needsOf } from "./needs";
import { SIDEBAR_ICON, SIDEBAR_VIEW } from "./open-sidebar";
import { newProject } from "./repository/dialogs";
import { drawProject, tickCountdowns } from "./project-section";
import { TEXT } from "./strings";

/** With more projects than this, only those that need attention start unfolded. */
const FEW_PROJECTS = 8;
const MOST_NEEDS = 50;

export class Sidebar extends ItemView {
  private readonly inbox = createEl("section", { cls: "pace-inbox" });
  private readonly status = createDiv();
  private readonly list = createDiv();
  private readonly sections = new Map<string, HTMLElement>();
  private readonly unfolded = new Map<string, boolean>();
  private readonly notesPanels: NotesPanels;

  constructor(
    leaf: WorkspaceLeaf,
    private readonly control: Control,
  ) {
    super(leaf);
    this.notesPanels = this.addChild(new NotesPanels(control));
  }

  getViewType(): string {
    return SIDEBAR_VIEW;
  }

  getDisplayText(): string {
    return WORDS.title;
  }

  getIcon(): string {
    return SIDEBAR_ICON;
  }

  onload(): void {
    const { contentEl, control } = this;
    contentEl.addClass("pace-sidebar");
    this.register(mount(contentEl, h(HealthWarning, { control })));
    contentEl.append(this.inbox);
    const heading = contentEl.createDiv({ cls: "pace-heading" });
    heading.createEl("h2", { text: WORDS.projects });
    iconButton(heading, "folder-plus", TEXT.newProject, () => newProject(control));
    contentEl.append(this.status, this.list);

    const everything = (): Set<string> => new Set(control.projects.all().map(({ name }) => name));
    this.draw(everything());
    this.register(control.device.subscribe(() => this.draw(new Set())));
    this.register(control.projects.subscribe((changed) => this.draw(changed)));
    this.registerInterval(window.setInterval(() => this.tick(), 1000));
    // "5 minutes ago" grows old by itself.
    const timed = (): string[] => control.projects.all().flatMap(({ name, sessions }) => (sessions[0] ? [name] : []));
    this.registerInterval(window.setInterval(() => this.draw(new Set(timed())), 60_000));
  }

  private tick(): void {
    if (!tickCountdowns(this.list)) return;
    const { projects } = this.control;
    for (const { name } of projects.all().filter(({ pausedUntil }) => pausedUntil)) void projects.refresh(name);
  }

  private draw(changed: ReadonlySet<string>): void {
    const { projects } = this.control;
    const all = projects.all();
    redraw(this.inbox, () => this.drawInbox());
    redraw(this.status, (status) => {
      if (projects.problem !== undefined) banner(status, "error", projects.problem);
      else if (!projects.ready) status.createDiv({ cls: "pace-line", text: WORDS.readingProjects });
      else if (all.length === 0) {
        const empty = status.createDiv({ cls: "pace-empty" });
        empty.createEl("p", { text: TEXT.noProjects });
        button(empty, TEXT.newProject, () => newProject(this.control));
      }
    });
    for (const name of [...changed].filter((each) => !projects.named(each))) {
      this.sections.get(name)?.remove();
      this.sections.delete(name);
    }
    let previous: HTMLElement | null = null;
    for (const project of all) {
      const known = this.sections.get(project.name);
      const section = known ?? createEl("section", { cls: "pace-project", attr: { "data-project": project.name } });
      if (!known) this.list.insertBefore(section, previous ? previous.nextSibling : this.list.firstChild);
      this.sections.set(project.name, section);
      if (changed.has(project.name) || !known) this.drawSection(section, project, all.length <= FEW_PROJECTS);
      previous = section;
    }
  }

  private drawSection(section: HTMLElement, project: ProjectView, few: boolean): void {
    const { name, on, sessions, faults, pausedUntil } = project;
    const lively = sessions.length > 0 || faults.some(({ blocking }) => blocking) || pausedUntil !== undefined;
    const open = this.unfolded.get(name) ?? (on && (few || lively));
    const toggle = (): void => {
      this.unfolded.set(name, !open);
      this.drawSection(section, project, few);
    };
    redraw(section, () => {
      drawProject(section, this.control, project, { open, toggle });
      const body = section.querySelector<HTMLElement>(".pace-project-body");
      if (body) drawHistoryRow(body, this.control, name);
      this.notesPanels.attach(body, project);
    });
  }

  private drawInbox(): void {
    const needs = needsOf(this.control);
    const heading = this.inbox.createDiv({ cls: "pace-heading" });
    heading.createEl("h2", { text: WORDS.needsYou });
    if (needs.length > 0) heading.createSpan({ cls: "pace-count", text: String(needs.length) });
    else if (this.control.projects.ready) this.inbox.createDiv({ cls: "pace-line", text: TEXT.nothingNeeded });

    for (const { key, reason, title, project, change = "", open, blocked = [] } of needs.slice(0, MOST_NEEDS)) {
      const row = button(this.inbox, "", open, "pace-row pace-need");
      row.setAttrs({ "data-key": key, "data-reason": reason });
      icon(row, REASON_ICONS[reason]);
      const words = row.createSpan({ cls: "pace-need-words" });
      drawInline(words.createSpan({ cls: "pace-title" }), title);
      words.createSpan({ cls: "pace-facts", text: `${REASON_NAMES[reason]} · ${project}` });
      for (const task of blocked) {
        const line = this.inbox.createDiv({ cls: "pace-question" });
        drawText(line.createSpan({ cls: "pace-title" }), TEXT.blocked(task.id, task.reason));
        button(line, TEXT.answer, () => answerBlocked(this.control, project, change, task)).dataset.key = key + task.id;
      }
    }
    if (needs.length > MOST_NEEDS) this.inbox.createDiv({ cls: "pace-line", text: `+${needs.length - MOST_NEEDS}` });
  }
}
