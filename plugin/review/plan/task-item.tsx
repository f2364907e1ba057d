import type { VNode } from "preact";
import type { Task } from "../../../hook-bridge/protocol/plan/change";
import { WORDS } from "../../strings";
import { IconButton, Inline, Markdown, Visible } from "../../ui/components";
import { StatusIcon } from "../../ui/progress";
import type { Draft } from "../comments/draft";

/** `draft` is given while the task can be commented on. */
export function TaskItem({ task, id, draft }: { task: Task; id?: string; draft?: Draft }): VNode {
  const { title, details, status, reason } = task;
  const comment = (): void => draft?.begin(id ? { task: id } : { quote: title });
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
      {draft && <IconButton icon="message-square-plus" label={WORDS.commentOn(id ?? title)} onClick={comment} />}
    </li>
  );
}
