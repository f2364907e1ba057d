import type { VNode } from "preact";
import { currentProof } from "../../../hook-bridge/protocol/messages/work-facts";
import type { ChangedFile } from "../../../hook-bridge/protocol/work/changed-file";
import { Button, Inline } from "../../ui/components";
import { NoticedBadge } from "../../ui/proof";
import type { Review } from "../review";
import { workStateOf, type Reviewed } from "../reviewed";
import { Counts } from "../../ui/counts";
import { TEXT } from "./strings";
import { canUndo, offerUndo } from "./undo";

interface Props {
  review: Review;
  reviewed: Reviewed;
  ids: string[];
  files: ChangedFile[];
}

/** The approved tasks that these files were written for. */
export function GroupHeading({ review, reviewed, ids, files }: Props): VNode {
  const [task] = ids;
  const workState = workStateOf(reviewed);
  const undo = TEXT.undoTask(ids.join(", "));
  return (
    <div class="pace-group-heading">
      <h3>
        {task === undefined && TEXT.noTask}
        {ids.map((id) => (
          <div>
            <span class="pace-task-id">{`${id} `}</span>
            <Inline class="pace-task-title" text={reviewed.plan.tasks.find((each) => each.id === id)?.title ?? ""} />
            <NoticedBadge proof={workState && currentProof(workState)} task={id} />
          </div>
        ))}
      </h3>
      <Counts files={files} />
      {task !== undefined && canUndo(reviewed) && (
        <Button class="pace-quiet" aria-label={undo} onClick={() => offerUndo(review, undo, { task })}>
          {TEXT.undo}
        </Button>
      )}
    </div>
  );
}
