// Taking work back: first what it will do, then the deed.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ChangedFile } from "../../../hook-bridge/protocol/work/changed-file";
import type { Host } from "../../host";
import { Banner, Visible } from "../../ui/components";
import { Diff } from "../../ui/diff";
import { ask } from "../../ui/prompts";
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
    show: (
      <>
        {obstacle && <Banner tone="warning" text={obstacle} />}
        {unkept.length > 0 && <Banner tone="warning" text={TEXT.unkept(unkept.join(", "))} />}
        {!obstacle && tasks.length > 0 && <Banner tone="info" text={TEXT.reopens(tasks.join(", "))} />}
        {!obstacle && files.map((file) => <UndoneFile file={file} unfolded={files.length <= FEW_FILES} />)}
      </>
    ),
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

function UndoneFile({ file, unfolded }: { file: ChangedFile; unfolded: boolean }): VNode {
  const { path, status, before, after, omitted } = file;
  const [open, setOpen] = useState(unfolded);
  return (
    <details class="pace-undone" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <code>
          <Visible text={path} />
        </code>
        <span class="pace-muted">{` ${TEXT.undoEffects[status]}`}</span>
      </summary>
      {open &&
        (omitted ? <div class="pace-muted">{TEXT.omitted[omitted]}</div> : <Diff before={before} after={after} />)}
    </details>
  );
}
