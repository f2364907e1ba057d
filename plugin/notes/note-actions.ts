// What a person can do with notes. The commands and the sidebar both lead here.
import { Modal } from "obsidian";
import { hasNote } from "../../hook-bridge/protocol/artifacts/findings";
import { nearestOf } from "../../hook-bridge/protocol/notes/misspelling";
import type { Promotion } from "../../hook-bridge/protocol/notes/note";
import type { NoteKind } from "../../hook-bridge/protocol/notes/note-path";
import { slugOf } from "../../hook-bridge/protocol/project-name";
import type { FindingView, ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { report } from "../error-words";
import { openModal } from "../ui/dialog";
import { ask } from "../ui/prompts";
import { drawText } from "../ui/visible-text";
import { openWhenSeen } from "./open-note";
import { NEW_NOTE, TEXT } from "./strings";

const MOST_SUGGESTED = 8;

export function newNote(control: Control, kind: NoteKind, project = ""): void {
  // A note may be for a project that is yet to come, so each doubt is raised once.
  const raised = new Set<string>();
  ask(control, {
    title: NEW_NOTE[kind],
    fields: {
      title: { label: TEXT.title },
      summary: { label: TEXT.summary, hint: TEXT.summaryHint, optional: true },
      projects: { label: TEXT.projects, hint: TEXT.projectsHint, value: project, optional: true },
    },
    action: TEXT.create,
    async submit({ title, summary, projects }) {
      const names = projects.split(/[,，、]/).flatMap((name) => name.trim() || []);
      const known = control.projects.all().map(({ name }) => name);
      const doubt = doubtAbout(names, known);
      if (doubt !== undefined && !raised.has(projects)) {
        raised.add(projects);
        throw new Error(doubt);
      }
      const path = await (await control.vaultHost()).createNote(kind, title, { summary, projects: names });
      // The note exists now, so the form must not stay open for a second try.
      openWhenSeen(control, path).catch(report);
    },
  });
}

/** Tells of the first name that no project has, and of what may be meant. */
function doubtAbout(names: string[], known: string[]): string | undefined {
  const unknown = names.find((name) => !known.map(slugOf).includes(slugOf(name)));
  if (unknown === undefined) return undefined;
  const nearest = nearestOf(known)(unknown);
  return TEXT.unknownProject(unknown, nearest === undefined ? known.slice(0, MOST_SUGGESTED) : [nearest]);
}

export function findingPromotion({ title, conclusion, line }: FindingView): Promotion {
  return { kind: "finding", title, gist: conclusion, line };
}

export function correctionPromotion({ title, detail, line }: ProjectView["corrections"][number]): Promotion {
  return { kind: "correction", title, gist: detail, line };
}

/** Those that have no note yet. */
export function promotable({ findings, adopted, corrections, root }: ProjectView): Promotion[] {
  if (root === undefined) return [];
  return [
    ...[...findings, ...adopted].filter((finding) => !hasNote(finding)).map(findingPromotion),
    ...corrections.filter((correction) => !hasNote(correction)).map(correctionPromotion),
  ];
}

export async function promote(control: Control, project: string, promotion: Promotion): Promise<void> {
  await openWhenSeen(control, await control.act(project, (host) => host.promote(project, promotion)));
}

/** As plain text, because that is what the model gets. */
export async function previewBrief(control: Control, project: string): Promise<void> {
  const brief = await control.act(project, (host) => host.previewBrief(project));
  const modal = new Modal(control.app).setTitle(TEXT.briefTitle(project));
  modal.modalEl.addClass("pace-modal", "pace-brief");
  modal.contentEl.createDiv({ cls: "pace-muted", text: TEXT.briefSize(brief.length) });
  drawText(modal.contentEl.createEl("pre", { attr: { tabindex: 0 } }), brief);
  openModal(control, modal);
}
