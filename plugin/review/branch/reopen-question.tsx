import type { VNode } from "preact";
import type { Control } from "../../control";
import { Banner, Button, Visible } from "../../ui/components";
import type { Reviewed } from "../reviewed";
import { TEXT } from "./strings";

/** An agent's wish to reopen the closed change, which it could not ask at a permission prompt. */
export function ReopenQuestion({ control, reviewed }: { control: Control; reviewed: Reviewed }): VNode | null {
  const { project, closed } = reviewed;
  const question = project.reopenings.find(({ change }) => change === closed?.id);
  if (!question) return null;
  const answer = (reopens: boolean) => (): Promise<void> =>
    control.act(project.name, (host) => host.answerReopenQuestion(project.name, question.change, reopens));
  return (
    <Banner tone="warning" text={TEXT.wantsToEdit(question.file)}>
      {question.request !== undefined && (
        <div class="pace-reopen-request">
          <div class="pace-muted">{TEXT.itWasAsked}</div>
          <blockquote>
            <Visible text={question.request} />
          </blockquote>
        </div>
      )}
      <div class="pace-buttons">
        <Button class="mod-cta" onClick={answer(true)}>
          {TEXT.reopen}
        </Button>
        <Button onClick={answer(false)}>{TEXT.keepClosed}</Button>
      </div>
    </Banner>
  );
}
