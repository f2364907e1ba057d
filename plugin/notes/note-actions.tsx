// What a person can do with notes. The commands and the sidebar both lead here.
import { hasNote } from "../../hook-bridge/protocol/artifacts/findings";
import type { Promotion } from "../../hook-bridge/protocol/notes/note";
import type { NoteKind } from "../../hook-bridge/protocol/notes/note-path";
import type { FindingView, ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { report } from "../error-words";
import { Visible } from "../ui/components";
import { Dialog, openDialog } from "../ui/dialog";
import { ask } from "../ui/prompts";
import { unknownProjects } from "../unknown-projects";
import { openWhenSeen } from "./open-note";
import { NEW_NOTE, TEXT } from "./strings";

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
      const [doubt] = unknownProjects(names, control.projects.all());
      if (doubt !== undefined && !raised.has(projects)) {
        raised.add(projects);
        throw new Error(TEXT.keepName(doubt));
      }
      const path = await (await control.vaultHost()).createNote(kind, title, { summary, projects: names });
      // The note exists now, so the form must not stay open for a second try.
      openWhenSeen(control, path).catch(report);
    },
  });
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
  const content = (
    <Dialog>
      <div class="pace-muted">{TEXT.briefSize(brief.length)}</div>
      <pre tabIndex={0}>
        <Visible text={brief} />
      </pre>
    </Dialog>
  );
  openDialog(control, TEXT.briefTitle(project), () => content, "pace-brief");
}
