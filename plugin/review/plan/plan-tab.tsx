// Everything that an approval covers.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isHotfix, type Plan } from "../../../hook-bridge/protocol/plan/change";
import { isListed } from "../../../hook-bridge/protocol/plan/scope";
import { guidance, sinceApproval } from "../../../hook-bridge/protocol/rules/answers";
import { answersOf, overriddenEdits } from "../../../hook-bridge/protocol/rules/review";
import type { ReviewComment } from "../../../hook-bridge/protocol/schemas/answer";
import { CodeList, Section } from "../../ui/components";
import { PROOF_TEXT } from "../../ui/proof";
import { UndoneLines } from "../../ui/undone-lines";
import { Comment } from "../comments/comment";
import { Denials } from "../denials";
import type { Review } from "../review";
import { awaitsAnswer, takesComments, workStateOf, type Reviewed } from "../reviewed";
import { Bubble } from "./bubble";
import { PlanBody, WhatChanged } from "./plan-body";
import { highlightQuotes } from "./quotes";
import { TEXT } from "./strings";

export function PlanTab({ review, reviewed }: { review: Review; reviewed: Reviewed }): VNode {
  const { plan, state, closed, dialog } = reviewed;
  const draft = takesComments(reviewed) ? review.draft : undefined;
  const earlier = review.earlierPlan();
  const notes = guidance(workStateOf(reviewed)?.record ?? {}).flatMap(
    ({ comments, task, reason = "" }): ReviewComment[] => (task === undefined ? comments : [{ task, text: reason }]),
  );
  const overridden = state && overriddenEdits(state);
  const untouched = untouchedScope(reviewed);
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const shown = element.current;
    if (!shown || !draft) return undefined;
    highlightQuotes(shown, [...draft.added, draft.typing]);
    return () => highlightQuotes(shown, []);
  });

  return (
    <div class="pace-plan" ref={element}>
      {overridden && <UndoneLines undone={overridden} headings={TEXT.overridden} />}
      {earlier && <Revision earlier={earlier} reviewed={reviewed} />}
      <PlanBody plan={plan} inDialog={dialog !== undefined} comment={draft && ((about) => draft.begin(about))}>
        {untouched.length > 0 && <div class="pace-muted">{TEXT.untouched(untouched.join(", "))}</div>}
      </PlanBody>
      <Section heading={TEXT.checks}>
        <CodeList
          lines={plan.checks}
          otherwise={closed || (state && isHotfix(state.change)) ? TEXT.none : TEXT.noChecks}
        />
        {awaitsAnswer(reviewed) && plan.checks.length > 0 && (
          <div class="pace-muted">{`${TEXT.checksHint} ${PROOF_TEXT.inCopy}`}</div>
        )}
      </Section>
      {notes.length > 0 && (
        <Section heading={TEXT.yourNotes}>
          {notes.map((comment) => (
            <Comment comment={comment} quoting />
          ))}
        </Section>
      )}
      {state && <Denials project={reviewed.project} id={state.change.id} />}
      {draft && <Bubble plan={element} draft={draft} />}
    </div>
  );
}

/** Once the tasks are done. Letter case is ignored, so that no platform is told this of a file that was written. */
function untouchedScope({ plan, state }: Reviewed): string[] {
  if (state?.stage !== "tasks-done") return [];
  const isTouched = (glob: string): boolean => state.work.files.some(({ path }) => isListed([glob], path, "darwin"));
  return plan.scope.filter((glob) => !glob.startsWith("!") && !isTouched(glob));
}

function Revision({ earlier, reviewed: { plan, state } }: { earlier: Plan; reviewed: Reviewed }): VNode {
  const asked = state ? sinceApproval(answersOf(state)).filter(({ resubmitted }) => resubmitted) : [];
  const comments = asked.flatMap((answer) => answer.comments);
  return (
    <>
      {comments.length > 0 && (
        <Section heading={TEXT.youAsked}>
          {comments.map((comment) => (
            <Comment comment={comment} quoting />
          ))}
        </Section>
      )}
      <WhatChanged earlier={earlier} plan={plan} />
    </>
  );
}
