import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Banner, Section } from "../ui/components";
import { errorWords } from "../error-words";
import { ChecksTab } from "./checks-tab";
import { CodeTab } from "./code/code-tab";
import { moveByKey } from "./code/keys";
import { Comment } from "./comments/comment";
import { Dock } from "./dock";
import { Header } from "./header";
import { PlanTab } from "./plan/plan-tab";
import type { Review } from "./review";
import { tabsOf, workStateOf, type Tab } from "./reviewed";
import { TEXT } from "./strings";
import { Tabs } from "./tabs";

export function ReviewPage({ review }: { review: Review }): VNode {
  const { reviewed, revisions } = review;
  const tabs = reviewed ? tabsOf(reviewed) : [];
  const tab = tabs.includes(review.tab) ? review.tab : "plan";
  const scroller = useRef<HTMLDivElement>(null);
  const { current: places } = useRef(new Map<Tab, number>());
  // A tab has a place once it has been opened, and the code is not read before.
  if (!places.has(tab)) places.set(tab, 0);
  const workState = reviewed && workStateOf(reviewed);
  // What changed in a plan is shown at its top.
  useLayoutEffect(() => void places.delete("plan"), [revisions]);
  useLayoutEffect(() => {
    if (scroller.current) scroller.current.scrollTop = places.get(tab) ?? 0;
  }, [tab, revisions]);
  useLayoutEffect(() => {
    if (review.wantsFocus) scroller.current?.focus({ preventScroll: true });
    review.wantsFocus = false;
  });
  const panel = (name: Tab, content: VNode): VNode => (
    <div role={tabs.length > 1 ? "tabpanel" : undefined} data-tab={name} hidden={tab !== name}>
      {content}
    </div>
  );

  return (
    <div class="pace-review-frame" data-wide={tabs.length > 1}>
      <div
        class="pace-review-scroller"
        ref={scroller}
        tabIndex={-1}
        onKeyDown={(event) => tab === "code" && moveByKey(event.currentTarget, event) && event.preventDefault()}
        onScroll={({ currentTarget }) => places.set(tab, currentTarget.scrollTop)}
      >
        {reviewed ? (
          <div class="pace-review-page">
            <Header review={review} reviewed={reviewed} />
            {tabs.length > 1 && <Tabs review={review} reviewed={reviewed} tabs={tabs} />}
            {panel("plan", <PlanTab review={review} reviewed={reviewed} />)}
            {workState &&
              places.has("code") &&
              panel("code", <CodeTab review={review} reviewed={reviewed} workState={workState} />)}
            {workState &&
              tabs.length > 1 &&
              panel("checks", <ChecksTab control={review.control} reviewed={reviewed} workState={workState} />)}
          </div>
        ) : (
          <Absence review={review} />
        )}
      </div>
      {reviewed?.project.root !== undefined && <Dock review={review} reviewed={reviewed} tab={tab} />}
    </div>
  );
}

function Absence({ review: { control, target, draft } }: { review: Review }): VNode | null {
  const { projects } = control;
  if (!projects.ready) return null;
  const faults = projects.named(target.project)?.faults.filter(({ blocking }) => blocking);
  const gone = target.change === undefined ? TEXT.dialogGone : TEXT.gone(target.change);
  const problem = projects.problem ?? (faults?.[0] && errorWords(faults[0]));
  const unsent = draft.all();
  return (
    <div class="pace-review-page">
      <Banner
        tone={problem ? "error" : "info"}
        text={problem ?? (faults ? gone : TEXT.unknownProject(target.project))}
      />
      {unsent.length > 0 && (
        <Section heading={TEXT.unsent}>
          {unsent.map((comment) => (
            <Comment comment={comment} quoting />
          ))}
        </Section>
      )}
    </div>
  );
}
