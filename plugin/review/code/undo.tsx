// Taking work back: first what it will do, then the deed.
import { Notice } from "obsidian";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { refusal } from "../../../hook-bridge/protocol/refusal";
import { REDO_CONFLICTS } from "../../../hook-bridge/protocol/refusals/work";
import {
  changesNothing,
  type FoundWrite,
  type UndoPreview,
  type UndoTarget,
} from "../../../hook-bridge/protocol/work/undo/preview";
import { errorWords } from "../../error-words";
import { WORDS } from "../../strings";
import { Banner, Button, Code } from "../../ui/components";
import { Dialog, openDialog } from "../../ui/dialog";
import { useRead } from "../../ui/hooks";
import type { Review } from "../review";
import type { Reviewed } from "../reviewed";
import { FoldedDiffs } from "./folded-diff";
import { FoundChoices } from "./found-choices";
import { TEXT } from "./strings";

export function canUndo({ project, state }: Reviewed): boolean {
  return project.root !== undefined && !state?.record.closing;
}

export async function offerUndo(review: Review, title: string, target: UndoTarget): Promise<void> {
  const first = await previewOf(review, { ...target, found: [] });
  openDialog(review.control, title, (close) => <UndoDialog {...{ review, target, first, close }} />);
}

/** It needs no preview, since it can be undone again. */
export async function redo(review: Review): Promise<void> {
  await review.act(async (host) => {
    const { conflicts, unkept, copies = [] } = await host.redo(review.target.project, review.target.change ?? "");
    // These stay until they are clicked, since they have paths to copy.
    if (conflicts.length > 0) new Notice(errorWords(refusal(REDO_CONFLICTS, { files: conflicts, copies })), 0);
    if (unkept.length > 0) new Notice(TEXT.unkept(unkept), 0);
  });
  review.focus();
}

async function previewOf(
  { control, target: { project, change = "" } }: Review,
  target: UndoTarget,
): Promise<UndoPreview> {
  return (await control.host()).previewUndo(project, change, target);
}

interface Props {
  review: Review;
  target: UndoTarget;
  /** The preview with no found write ticked. */
  first: UndoPreview;
  close: () => void;
}

function UndoDialog({ review, target, first, close }: Props): VNode {
  const [found, setFound] = useState<FoundWrite[]>([]);
  const [failure, setFailure] = useState<string>();
  const reading = useRead(async () => {
    return { found, preview: found.length === 0 ? first : await previewOf(review, { ...target, found }) };
  }, [found]);
  const { preview = first, found: previewed = found } = reading.value ?? {};
  const dialog = useRef<HTMLDivElement>(null);
  // The Enter that opened it must not also confirm it.
  useLayoutEffect(() => dialog.current?.querySelector<HTMLElement>(".mod-cancel")?.focus({ preventScroll: true }), []);

  const submit = async (): Promise<void> => {
    const { project, change = "" } = review.target;
    try {
      const now = await previewOf(review, { ...target, found });
      if (JSON.stringify(now) !== JSON.stringify(preview)) throw new Error(TEXT.previewOutdated);
      await review.act((host) => host.undo(project, change, { ...target, found }));
      close();
      review.focus();
    } catch (error) {
      setFailure(errorWords(error));
    }
  };
  const isCurrent = previewed === found || found.length + previewed.length === 0;
  const buttons = (
    <>
      <Button
        class="mod-warning"
        disabled={!isCurrent || preview.conflicts.length > 0 || changesNothing(preview)}
        onClick={submit}
      >
        {TEXT.undo}
      </Button>
      <Button class="mod-cancel" onClick={close}>
        {WORDS.cancel}
      </Button>
    </>
  );
  return (
    <div class="pace-dialog" ref={dialog}>
      <Dialog failure={failure ?? reading.failure} buttons={buttons}>
        {first.found.length > 0 && <FoundChoices all={first.found} ticked={found} tick={setFound} />}
        <Effects {...preview} />
      </Dialog>
    </div>
  );
}

function Effects(preview: UndoPreview): VNode {
  const { files, moves, conflicts, unkept, unmoved, found, tasks } = preview;
  if (conflicts.length > 0) return <Banner tone="warning" text={TEXT.conflict(conflicts)} />;
  const stays = (
    <>
      {unkept.length > 0 && <Banner tone="warning" text={TEXT.unkept(unkept)} />}
      {unmoved.length > 0 && <Banner tone="warning" text={TEXT.unmoved(unmoved)} />}
    </>
  );
  if (changesNothing(preview)) {
    return (
      <>
        <p>{found.length > 0 ? TEXT.nothingTicked : TEXT.nothingToUndo}</p>
        {stays}
      </>
    );
  }
  return (
    <>
      <p>{TEXT.undoText}</p>
      {stays}
      {tasks.length > 0 && <Banner tone="info" text={TEXT.reopens(tasks.join(", "))} />}
      <FoldedDiffs files={files} note={({ status }) => TEXT.undoEffects[status]} />
      {moves.map(({ from, to }) => (
        <div class="pace-undone-move">
          <Code text={from} />
          <span class="pace-muted">{` ${TEXT.movesTo} `}</span>
          <Code text={to} />
        </div>
      ))}
    </>
  );
}
