import { MarkdownView, Notice, Platform, type Plugin } from "obsidian";
import { NOTE_STATUSES } from "../../hook-bridge/protocol/notes/note";
import { noteKindOf, type NoteKind } from "../../hook-bridge/protocol/notes/note-path";
import { isGated, type ProjectView } from "../../hook-bridge/protocol/views/project";
import { clip } from "../../hook-bridge/protocol/words";
import type { Control } from "../control";
import { report } from "../error-words";
import { requestFromThought } from "../starting/new-request";
import { TEXT as STARTING_TEXT } from "../starting/strings";
import { pick, pickProject } from "../ui/pick";
import { newNote, previewBrief, promotable, promote } from "./note-actions";
import { openWhenSeen } from "./open-note";
import { NEW_NOTE, NOTE_STATUS_NAMES, TEXT } from "./strings";

export function addNotes(plugin: Plugin, control: Control): void {
  const { workspace } = control.app;
  const pickGated = (picked: (project: ProjectView) => unknown): void =>
    pickProject(control, control.projects.all().filter(isGated), picked);
  /** A command on the note in front. What has been typed into it is saved first. */
  const onNote = (id: string, name: string, kinds: NoteKind[], run: (path: string) => unknown): void => {
    const checkCallback = (checking: boolean): boolean => {
      const view = workspace.getActiveViewOfType(MarkdownView);
      const path = view?.file?.path ?? "";
      if (!view || !kinds.some((kind) => kind === noteKindOf(path))) return false;
      if (!checking)
        view
          .save()
          .then(() => run(path))
          .catch(report);
      return true;
    };
    plugin.addCommand({ id, name, checkCallback });
  };

  for (const kind of ["thought", "knowledge"] as const) {
    const callback = (): void =>
      newNote(control, kind, control.projects.holding(workspace.getActiveFile()?.path ?? "")?.name);
    plugin.addCommand({ id: `new-${kind}`, name: NEW_NOTE[kind], callback });
  }
  for (const status of NOTE_STATUSES) {
    onNote(`mark-${status}`, TEXT.mark(NOTE_STATUS_NAMES[status]), ["thought", "knowledge"], async (path) =>
      (await control.vaultHost()).moveNote(path, status),
    );
  }
  if (Platform.isMobile) return;
  // Obsidian writes a note in place, which a session's start may not notice by itself.
  plugin.registerEvent(
    control.app.vault.on("modify", ({ path }) => {
      if (noteKindOf(path)) void control.inBackground((host) => host.markNotesEdited());
    }),
  );
  onNote("plan-thought", TEXT.plan, ["thought"], (path) =>
    pickGated(async ({ name: project }) => {
      const change = await control.act(project, (host) => host.planThought(project, path));
      await control.openReview({ project, change });
    }),
  );
  onNote("request-from-thought", STARTING_TEXT.fromThought, ["thought"], (path) =>
    pickGated((project) => requestFromThought(control, project, path)),
  );
  onNote("thought-to-knowledge", TEXT.toKnowledge, ["thought"], async (thought) => {
    const { path, added } = await (await control.host()).keepAsKnowledge(thought);
    if (added !== undefined) new Notice(TEXT.keptAgain(added));
    await openWhenSeen(control, path);
  });
  plugin.addCommand({
    id: "promote-finding",
    name: TEXT.promote,
    callback() {
      const items = control.projects
        .all()
        .flatMap((view) => promotable(view).map((each) => ({ ...each, project: view.name })));
      const label = ({ project, title, gist }: (typeof items)[number]): string =>
        `${project}: ${title}${gist ? ` — ${clip(gist, 80)}` : ""}`;
      pick(control, { placeholder: TEXT.whichFinding, items, label }, (item) => promote(control, item.project, item));
    },
  });
  plugin.addCommand({
    id: "preview-brief",
    name: TEXT.brief,
    callback: () => pickGated(({ name }) => previewBrief(control, name)),
  });
}
