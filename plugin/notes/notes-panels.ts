import { Component } from "obsidian";
import { noteTitle, type Note, type Promotion } from "../../hook-bridge/protocol/notes/note";
import { noteKindOf } from "../../hook-bridge/protocol/notes/note-path";
import { isGated, type ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { errorWords } from "../error-words";
import { banner, button, icon, iconButton, redraw } from "../ui/elements";
import { followVault } from "../vault-changes";
import { correctionPromotion, findingPromotion, newNote, previewBrief, promotable, promote } from "./note-actions";
import { openWhenSeen } from "./open-note";
import { NEW_NOTE, NOTE_STATUS_NAMES, TEXT } from "./strings";

const FIRST_ROWS = 10;
const MORE_ROWS = 100;
const SETTLE_MS = 500;

interface Panel {
  project: string;
  element: HTMLDetailsElement;
  /** How many rows a list shows, by its heading, once the person has asked for more. */
  rows: Map<string, number>;
  /** Undefined until they are read, and a message if they cannot be. */
  notes?: Note[] | string;
}

/** Each project's fold in the sidebar: its findings, its notes and its brief. Notes are read only for a fold that is open. */
export class NotesPanels extends Component {
  private readonly panels = new Map<string, Panel>();
  private timer = 0;

  constructor(private readonly control: Control) {
    super();
  }

  onload(): void {
    followVault(this, this.control.app.vault, (path) => {
      if (!noteKindOf(path)) return;
      window.clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.panels.forEach((panel) => void this.read(panel)), SETTLE_MS);
    });
  }

  onunload(): void {
    window.clearTimeout(this.timer);
  }

  /** The element outlives the sidebar's redraws, so it stays open and its notes do not flicker. */
  attach(parent: Element | null, { name }: ProjectView): void {
    if (!parent) return;
    const known = this.panels.get(name);
    const panel: Panel = known ?? {
      project: name,
      element: createEl("details", { cls: "pace-notes-panel" }),
      rows: new Map(),
    };
    if (!known) panel.element.addEventListener("toggle", () => void this.read(panel));
    this.panels.set(name, panel);
    parent.append(panel.element);
    this.draw(panel);
  }

  private async read(panel: Panel): Promise<void> {
    if (!panel.element.open) return;
    this.draw(panel);
    panel.notes = await (await this.control.host()).relatedNotes(panel.project).catch(errorWords);
    this.draw(panel);
  }

  private draw(panel: Panel): void {
    const { project: name, element } = panel;
    const project = this.control.projects.named(name);
    if (!project) return;
    redraw(element, () => {
      const summary = element.createEl("summary", { attr: { "data-key": "notes" } });
      icon(summary, "chevron-right");
      summary.createSpan({ text: TEXT.panel });
      if (project.findings.length > 0)
        summary.createSpan({ cls: "pace-badge", text: TEXT.open(project.findings.length) });
      if (!element.open) return;
      this.drawFindings(panel, project);
      this.drawNotes(panel);
      if (isGated(project))
        button(element, TEXT.briefButton, () => previewBrief(this.control, name), "pace-notes-panel-brief");
    });
  }

  private drawFindings(panel: Panel, project: ProjectView): void {
    const { name, vaultFolder, findings, adopted, corrections } = project;
    const parent = panel.element;
    const free = new Set(promotable(project).map(({ line }) => line));
    const row = (promotion: Promotion, facts: string): HTMLElement => {
      const open = (): Promise<void> => openWhenSeen(this.control, `${vaultFolder}/findings.md`, promotion.line);
      const element = drawRow(parent, promotion.title, facts, vaultFolder === undefined ? undefined : open);
      if (free.has(promotion.line)) {
        iconButton(element, "book-up", TEXT.promoteOne(promotion.title), () => promote(this.control, name, promotion));
      }
      return element;
    };
    for (const [heading, list] of [
      [TEXT.findings, findings],
      [TEXT.adopted, adopted],
    ] as const) {
      if (list.length > 0) drawHeading(parent, heading);
      this.drawSome(panel, heading, list, (finding) => {
        const words = row(findingPromotion(finding), finding.conclusion).firstElementChild;
        if (!finding.overdueBy) return;
        words?.createSpan({
          cls: "pace-badge",
          text: TEXT.overdue(finding.overdueBy),
          attr: { "data-tone": "warning" },
        });
      });
    }
    if (corrections.length > 0) drawHeading(parent, TEXT.corrections);
    this.drawSome(panel, TEXT.corrections, corrections, (correction) => row(correctionPromotion(correction), ""));
  }

  private drawNotes(panel: Panel): void {
    const { project: name, element: parent, notes } = panel;
    const heading = drawHeading(parent, TEXT.notes);
    iconButton(heading, "lightbulb", NEW_NOTE.thought, () => newNote(this.control, "thought", name));
    iconButton(heading, "book-plus", NEW_NOTE.knowledge, () => newNote(this.control, "knowledge", name));
    if (typeof notes === "string") return void banner(parent, "error", notes);
    if (notes?.length === 0) parent.createDiv({ cls: "pace-line", text: TEXT.noNotes(name) });
    this.drawSome(panel, TEXT.notes, notes ?? [], (note) => {
      const {
        path,
        summary,
        status,
        faults: [fault],
        sentence,
      } = note;
      const facts = [status === "discussing" && NOTE_STATUS_NAMES[status], summary].filter(Boolean).join(" · ");
      const element = drawRow(parent, noteTitle(note), facts, () => openWhenSeen(this.control, path));
      if (fault) icon(element, "triangle-alert", errorWords({ message: fault, sentence })).dataset.tone = "warning";
    });
  }

  private drawSome<Item>(panel: Panel, heading: string, items: Item[], draw: (item: Item) => unknown): void {
    const rows = panel.rows.get(heading) ?? FIRST_ROWS;
    for (const item of items.slice(0, rows)) draw(item);
    if (items.length <= rows) return;
    const showMore = (): void => {
      panel.rows.set(heading, rows + MORE_ROWS);
      this.draw(panel);
    };
    button(panel.element, TEXT.more(items.length - rows), showMore, "pace-row pace-notes-panel-more");
  }
}

function drawHeading(parent: HTMLElement, text: string): HTMLElement {
  const heading = parent.createDiv({ cls: "pace-notes-panel-heading" });
  heading.createEl("h3", { text });
  return heading;
}

/** Without `open`, it is text: a file in a repository cannot be opened here. */
function drawRow(parent: HTMLElement, title: string, facts: string, open?: () => unknown): HTMLElement {
  const row = parent.createDiv({ cls: "pace-notes-panel-row" });
  const words = open ? button(row, "", open, "pace-row") : row.createDiv({ cls: "pace-line" });
  words.createSpan({ cls: "pace-title", text: title });
  if (facts) words.createSpan({ cls: "pace-title pace-notes-panel-facts", text: facts });
  return row;
}
