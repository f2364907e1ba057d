// The foot of the review: the comments that are not sent yet, and the answers that fit.
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/components";
import { fittingChoices, type AnswerChoice } from "./answers";
import { UnsentComment } from "./comments/comment";
import { Composer } from "./comments/composer";
import { TEXT as COMMENT_TEXT } from "./comments/strings";
import type { Review } from "./review";
import { takesComments, type Reviewed, type Tab } from "./reviewed";
import { TEXT } from "./strings";

/** After the buttons or the plan change, a click that was already on its way must miss. */
const HOLD_MS = 1000;

interface Props {
  review: Review;
  reviewed: Reviewed;
  tab: Tab;
}

export function Dock({ review, reviewed, tab }: Props): VNode | null {
  const fitting = fittingChoices(reviewed);
  const answers = fitting.filter(([, { aboutPlan }]) => !aboutPlan || tab === "plan");
  const held = useHold(JSON.stringify([answers.map(([key]) => key), review.revisions]));
  const count = review.draft.all().length;
  if (fitting.length === 0) return null;

  const button = ([key, answer]: [string, AnswerChoice]): VNode => {
    const sends = answer.needs === "comments";
    const leads = count > 0 ? sends : answer.primary;
    const noted = answer.primary && !answer.leavesComments ? TEXT.withNotes(answer.label, count) : answer.label;
    return (
      <Button
        key={key}
        data-key={key}
        class={leads ? "mod-cta" : answer.destructive ? "pace-quiet" : undefined}
        off={held}
        onClick={() => review.answer(answer, "click")}
      >
        {count === 0 ? answer.label : sends ? `${answer.label} (${count})` : noted}
      </Button>
    );
  };
  return (
    <div class="pace-dock">
      {takesComments(reviewed) && <Comments review={review} reviewed={reviewed} tab={tab} />}
      <div class="pace-buttons pace-answers">
        {answers.length < fitting.length && <Button onClick={() => review.openTab("plan")}>{TEXT.readPlan}</Button>}
        {answers.filter(([, { destructive }]) => !destructive).map(button)}
        <span class="pace-spacer" />
        {answers.filter(([, { destructive }]) => destructive).map(button)}
      </div>
    </div>
  );
}

/** Under Code, comments on code stand at their lines instead. */
function Comments({ review: { draft }, tab }: Props): VNode {
  const listed = draft.added.filter(({ file }) => file === undefined);
  const onCode = draft.added.length - listed.length;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (list.current) list.current.scrollTop = list.current.scrollHeight;
  }, [listed.length]);
  return (
    <div class="pace-comments">
      <div class="pace-comment-list" ref={list}>
        {listed.map((comment) => (
          <UnsentComment comment={comment} draft={draft} />
        ))}
        {onCode > 0 && tab !== "code" && <div class="pace-about">{COMMENT_TEXT.onCode(onCode)}</div>}
      </div>
      {(tab !== "code" || draft.typing.file === undefined) && (
        <Composer draft={draft} placeholder={tab === "plan" ? COMMENT_TEXT.onPlan : COMMENT_TEXT.onWork} />
      )}
    </div>
  );
}

/** True for a moment each time that `shown` differs. */
function useHold(shown: string): boolean {
  const [settled, settle] = useState(shown);
  useEffect(() => {
    const timer = window.setTimeout(() => settle(shown), HOLD_MS);
    return () => window.clearTimeout(timer);
  }, [shown]);
  return settled !== shown;
}
