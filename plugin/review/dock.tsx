// The foot of the review: the comments that are not sent yet, and the answers that fit.
import { Fragment, type VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isStartable, wayTo, type Way } from "../../hook-bridge/protocol/views/starting";
import { TEXT as STARTING_TEXT } from "../starting/strings";
import { Button } from "../ui/components";
import { useNews } from "../ui/hooks";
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
  const way = wayOf(reviewed);
  const starts = way?.kind === "start" || way?.kind === "resume" ? STARTING_TEXT.answerAnd[way.kind] : undefined;
  const held = useHold(JSON.stringify([answers.map(([key]) => key), review.revisions, starts !== undefined]));
  const count = review.draft.all().length;
  useNews(review.control.starts);
  if (fitting.length === 0) return null;

  const button = ([key, answer]: [string, AnswerChoice]): VNode => {
    const sends = answer.needs === "comments";
    const leads = count > 0 ? sends : answer.primary;
    const noted = answer.primary && !answer.leavesComments ? TEXT.withNotes(answer.label, count) : answer.label;
    const starting = leads && answer.givesWork ? starts?.(answer.label) : undefined;
    const startLeads = starting !== undefined && review.control.starts.isInUse();
    return (
      <Fragment key={key}>
        <Button
          data-key={key}
          class={leads && !startLeads ? "mod-cta" : answer.destructive ? "pace-quiet" : undefined}
          off={held}
          onClick={() => review.answer(answer, "click")}
        >
          {count === 0 ? answer.label : sends ? `${answer.label} (${count})` : noted}
          {answer.givesWork && way?.kind === "wake" && ` · ${STARTING_TEXT.wakes(way.session.agent)}`}
        </Button>
        {starting !== undefined && (
          <Button
            data-key={`${key}-and-start`}
            class={startLeads ? "mod-cta" : undefined}
            off={held}
            onClick={() => review.answer(answer, "click", starting)}
          >
            {starting}
          </Button>
        )}
      </Fragment>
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

/** How an answer would reach an agent. A plan dialog's session waits for it, and a change that waits for another gives no work yet. */
function wayOf({ project, target: { change }, state }: Reviewed): Way | undefined {
  return change === undefined || state?.wait || !isStartable(project) ? undefined : wayTo(project, { change });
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
