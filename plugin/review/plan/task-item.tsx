import type { VNode } from "preact";
import type { Task } from "../../../hook-bridge/protocol/plan/change";
import { WORDS } from "../../strings";
import { IconButton, Inline, Markdown, Visible } from "../../ui/components";
import { StatusIcon } from "../../ui/progress";

/** Starts a comment. Undefined where none can be sent. */
export type Commenter = ((about: { task?: string; quote?: string }) => void) | undefined;

export function TaskItem({ task, id, comment }: { task: Task; id?: string; comment: Commenter }): VNode {
  const { title, details, status, reason } = task;
  const begin = (): void => comment?.(id ? { task: id } : { quote: title });
  return (
    <li data-status={status}>
      <div class="pace-task-status">
        <StatusIcon status={status} />
      </div>
      <div class="pace-task-body" data-task-id={id}>
        <div>
          {id && <span class="pace-task-id">{`${id} `}</span>}
          <Inline class="pace-task-title" text={title} />
        </div>
        {reason && (
          <div class="pace-task-reason">
            <Visible text={reason} />
          </div>
        )}
        {details.trim() !== "" && <Markdown text={details} />}
      </div>
      {comment && <IconButton icon="message-square-plus" label={WORDS.commentOn(id ?? title)} onClick={begin} />}
    </li>
  );
}
