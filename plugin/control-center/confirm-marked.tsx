import { planText } from "../../hook-bridge/protocol/plan/plan-text";
import { markerOnly, type ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { drawInline, drawMarkdown } from "../ui/markdown";
import { ask } from "../ui/prompts";
import { TEXT } from "./strings";

export function confirmMarked(control: Control, project: ProjectView): void {
  const shown = markerOnly(project).map(({ change }) => change);
  ask(control, {
    title: `${TEXT.confirm}: ${project.name}`,
    text: TEXT.confirmText,
    show(element) {
      for (const change of shown) {
        const fold = element.createEl("details", { cls: "pace-marked" });
        const summary = fold.createEl("summary");
        drawInline(summary, change.title);
        summary.createSpan({ cls: "pace-muted", text: ` ${change.id}` });
        // Confirming lets these commands run, so they show without unfolding.
        fold.open = change.checks.length > 0;
        drawMarkdown(fold, planText(change));
      }
    },
    action: TEXT.confirmAction(shown.length),
    submit: () => control.act(project.name, (host) => host.confirmMarked(project.name, shown)),
  });
}
