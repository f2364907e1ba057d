import { planText } from "../../hook-bridge/protocol/plan/plan-text";
import { markerOnly, type ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { Inline, Markdown } from "../ui/components";
import { ask } from "../ui/prompts";
import { TEXT } from "./strings";

export function confirmMarked(control: Control, project: ProjectView): void {
  const shown = markerOnly(project).map(({ change }) => change);
  ask(control, {
    title: `${TEXT.confirm}: ${project.name}`,
    text: TEXT.confirmText,
    show: shown.map((change) => (
      // Confirming lets the checks run, so they show without unfolding.
      <details class="pace-marked" open={change.checks.length > 0}>
        <summary>
          <Inline text={change.title} />
          <span class="pace-muted">{` ${change.id}`}</span>
        </summary>
        <Markdown text={planText(change)} />
      </details>
    )),
    action: TEXT.confirmAction(shown.length),
    submit: () => control.act(project.name, (host) => host.confirmMarked(project.name, shown)),
  });
}
