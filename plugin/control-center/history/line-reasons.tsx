// The answer to a search for FILE:LINE.
import type { VNode } from "preact";
import type { Explained } from "../../../hook-bridge/protocol/messages/why";
import { BranchFact } from "../../ui/branch";
import { Button, Inline, Markdown, Section, Visible } from "../../ui/components";
import { TEXT } from "./strings";

export function LineReasons({ found, open }: { found: Explained; open: () => unknown }): VNode {
  const { id, plan, record, closed, place, tasks, answer } = found;
  const { answers = [] } = record;
  const groups = [
    { heading: TEXT.writtenAfter, comments: answers[answer ?? -1]?.comments ?? [] },
    { heading: TEXT.comments, comments: answers.flatMap(({ comments }, index) => (index === answer ? [] : comments)) },
  ];
  return (
    <div class="pace-line-reasons">
      <Button class="pace-closed" onClick={open}>
        <span class="pace-closed-words">
          <Inline class="pace-task-title" text={plan.title} />
          {plan.tasks
            .filter((task) => tasks.includes(task.id))
            .map((task) => (
              <Inline text={`${task.id} ${task.title}`} />
            ))}
          <span class="pace-facts">
            {closed ? id : `${id} · ${TEXT.live}`}
            <BranchFact state={place} />
          </span>
        </span>
      </Button>
      {groups
        .filter(({ comments }) => comments.length > 0)
        .map(({ heading, comments }) => (
          <Section heading={heading}>
            {comments.map(({ text, reply }) => (
              <blockquote>
                <Visible text={text} />
                {reply && (
                  <div class="pace-muted">
                    <Visible text={TEXT.reply(reply.text)} />
                  </div>
                )}
              </blockquote>
            ))}
          </Section>
        ))}
      {plan.detail && (
        <Section heading={TEXT.why}>
          <Markdown text={plan.detail} />
        </Section>
      )}
    </div>
  );
}
