import { planText } from "../../../hook-bridge/protocol/plan/plan-text";
import { inOrder } from "../../../hook-bridge/protocol/rules/order";
import { isUpForApproval } from "../../../hook-bridge/protocol/rules/review";
import { titleOf, type ChangeView, type ProjectView } from "../../../hook-bridge/protocol/views/project";
import { planFlags } from "../../../hook-bridge/protocol/work/flags/plan-flags";
import type { Control } from "../../control";
import { Banner, Inline, Markdown } from "../../ui/components";
import { FaultBanner } from "../../ui/faults";
import { flagWords } from "../../ui/flags";
import { ask } from "../../ui/prompts";
import { TEXT } from "./strings";

export function waitingPlans({ changes }: ProjectView): ChangeView[] {
  return inOrder(changes).filter(isUpForApproval);
}

export function approveTogether(control: Control, project: ProjectView): void {
  const plans = waitingPlans(project);
  const shown = plans.map(({ change }) => change);
  ask(control, {
    title: `${TEXT.approveTogether}: ${project.name}`,
    text: TEXT.approveText,
    show: plans.map(({ change, wait }) => (
      <details class="pace-marked" open>
        <summary>
          <Inline text={change.title} />
          <span class="pace-muted">{` ${change.id}`}</span>
        </summary>
        {wait && <Inline class="pace-muted" text={TEXT.after(titleOf(project, wait.on))} />}
        <Markdown text={planText(change)} />
        {planFlags(change).map((flag) => (
          <Banner tone="warning" text={flagWords(flag)} />
        ))}
        {project.faults.flatMap((fault) => (fault.change === change.id ? <FaultBanner fault={fault} /> : []))}
      </details>
    )),
    action: TEXT.approveAction(shown.length),
    submit: () => control.act(project.name, (host) => host.approveTogether(project.name, shown)),
  });
}
