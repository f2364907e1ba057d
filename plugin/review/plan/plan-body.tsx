import type { ComponentChildren, VNode } from "preact";
import type { Plan } from "../../../hook-bridge/protocol/plan/change";
import { planText } from "../../../hook-bridge/protocol/plan/plan-text";
import { CodeList, Markdown, Section } from "../../ui/components";
import { Diff } from "../../ui/diff";
import { TEXT } from "./strings";
import { TaskItem, type Commenter } from "./task-item";

interface Props {
  plan: Plan;
  /** In a plan dialog the tasks have no IDs that the agent knows. */
  inDialog: boolean;
  comment: Commenter;
  /** It stands under the planned files. */
  children?: ComponentChildren;
}

/** A plan's prose, tasks and files, in the review and on a phone. */
export function PlanBody({ plan, inDialog, comment, children }: Props): VNode {
  // A plan from plan mode is kept whole, with a heading that the title already shows.
  const detail = plan.detail.replace(/^#+ (.*)/, (line, words) => (words === plan.title ? "" : line));
  return (
    <>
      {detail.trim() !== "" && (
        <Section heading={TEXT.plan}>
          <div class="pace-detail">
            <Markdown text={detail} />
          </div>
        </Section>
      )}
      <Section heading={TEXT.tasks}>
        <ul class="pace-tasks">
          {plan.tasks.map((task) => (
            <TaskItem task={task} id={inDialog ? undefined : task.id || undefined} comment={comment} />
          ))}
        </ul>
      </Section>
      <Section heading={TEXT.scope}>
        <CodeList lines={plan.scope} otherwise={TEXT.anyFile} class="pace-scope" />
        {children}
      </Section>
    </>
  );
}

export function WhatChanged({ earlier, plan }: { earlier: Plan; plan: Plan }): VNode {
  // A task's dash would read as a line that was taken out.
  const textOf = (version: Plan): string => planText(version).replace(/^- (?=T-\d)/gm, "");
  return (
    <Section heading={TEXT.whatChanged}>
      <Diff before={textOf(earlier)} after={textOf(plan)} />
    </Section>
  );
}
