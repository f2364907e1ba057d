// Taking work back: first what it will do, then the deed.
import type { ChangedFile } from "../../../hook-bridge/protocol/work/changed-file";
import type { Host } from "../../host";
import { drawDiff } from "../../ui/diff";
import { banner } from "../../ui/elements";
import { ask } from "../../ui/prompts";
import { drawText } from "../../ui/visible-text";
import type { Review } from "../review";
import type { Reviewed } from "../reviewed";
import { TEXT } from "./strings";

/** With more files than this, the preview lists them folded. */
const FEW_FILES = 5;

export function canUndo({ project, state }: Reviewed): boolean {
  return project.root !== undefined && !state?.record.closing;
}

export async function offerUndo(review: Review, title: string, part: Parameters<Host["undo"]>[2]): Promise<void> {
  const { control } = review;
  const { project, change = "" } = review.target;
  const preview = async (): ReturnType<Host["previewUndo"]> =>
    (await control.host()).previewUndo(project, change, part);
  const shown = await preview();
  const { files, conflicts, unkept, tasks } = shown;
  const obstacle =
    conflicts.length > 0 ? TEXT.conflict(conflicts.join(", ")) : files.length === 0 && TEXT.nothingToUndo;
  ask(control, {
    title,
    text: obstacle ? undefined : TEXT.undoText,
    show(element) {
      if (obstacle) banner(element, "warning", obstacle);
      if (unkept.length > 0) banner(element, "warning", TEXT.unkept(unkept.join(", ")));
      if (obstacle) return;
      if (tasks.length > 0) banner(element, "info", TEXT.reopens(tasks.join(", ")));
      for (const file of files) drawFile(element, file, files.length <= FEW_FILES);
    },
    action: TEXT.undo,
    destructive: true,
    impossible: Boolean(obstacle),
    async submit() {
      if (JSON.stringify(await preview()) !== JSON.stringify(shown)) throw new Error(TEXT.previewOutdated);
      await review.act((host) => host.undo(project, change, part));
    },
    done: () => review.focus(),
  });
}

/** It needs no preview, since it can be undone again. */
export async function redo(review: Review): Promise<void> {
  await review.act((host) => host.redo(review.target.project, review.target.change ?? ""));
  review.focus();
}

function drawFile(parent: HTMLElement, { path, status, before, after, omitted }: ChangedFile, open: boolean): void {
  const fold = parent.createEl("details", { cls: "pace-undone" });
  const summary = fold.createEl("summary");
  drawText(summary.createEl("code"), path);
  summary.createSpan({ cls: "pace-muted", text: ` ${TEXT.undoEffects[status]}` });
  const draw = (): unknown =>
    omitted ? fold.createDiv({ cls: "pace-muted", text: TEXT.omitted[omitted] }) : drawDiff(fold, before, after);
  fold.open = open;
  if (open) draw();
  else fold.addEventListener("toggle", draw, { once: true });
}
