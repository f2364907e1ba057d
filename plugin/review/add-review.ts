import type { Plugin } from "obsidian";
import { REVIEW_VIEW, type Control } from "../control";
import { openSidebar } from "../control-center/open-sidebar";
import { report } from "../error-words";
import { followLinks } from "../links";
import { plainLine } from "../ui/markdown";
import { pick } from "../ui/pick";
import { ANSWERS, fits, type AnswerChoice } from "./answers";
import { TEXT as PLAN_TEXT } from "./plan/strings";
import { ReviewView } from "./review-view";
import { reviewablesIn, takesComments, type Reviewed } from "./reviewed";
import { TEXT } from "./strings";

export function addReview(plugin: Plugin, control: Control): void {
  const { workspace } = plugin.app;
  const activeView = (): ReviewView | null => workspace.getActiveViewOfType(ReviewView);
  const choose = (wanted: (reviewed: Reviewed) => boolean, chosen: (reviewed: Reviewed) => unknown): void => {
    const items = control.projects.all().flatMap(reviewablesIn).filter(wanted);
    const label = ({ project, plan, target }: Reviewed): string =>
      `${project.name}: ${plainLine(plan.title)} (${target.change ?? TEXT.planMode})`;
    pick(control, { placeholder: TEXT.whichChange, items, label }, chosen);
  };

  plugin.registerView(REVIEW_VIEW, (leaf) => new ReviewView(leaf, control));
  followLinks(plugin, (target) => (target ? control.openReview(target) : openSidebar(control)));

  plugin.addCommand({
    id: "open-review",
    name: TEXT.openReview,
    callback: () => choose(Boolean, ({ target }) => control.openReview(target)),
  });
  plugin.addCommand({
    id: "comment",
    name: PLAN_TEXT.commentOnSelection,
    checkCallback(checking) {
      const view = activeView();
      const possible = view?.review?.reviewed !== undefined && takesComments(view.review.reviewed);
      if (possible && !checking) view.commentOnSelection();
      return possible;
    },
  });
  for (const [id, answer] of Object.entries<AnswerChoice>(ANSWERS)) {
    const confirm = async ({ target }: Reviewed): Promise<void> => {
      await control.openReview(target);
      await activeView()?.review?.answer(answer, "command");
    };
    const callback = (): void => {
      const shown = activeView()?.review?.reviewed;
      if (shown && fits(answer, shown)) confirm(shown).catch(report);
      else choose((reviewed) => fits(answer, reviewed), confirm);
    };
    plugin.addCommand({ id, name: answer.command, callback });
  }
}
