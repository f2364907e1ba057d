import { Fragment, type VNode } from "preact";
import { isAboutSession } from "../../hook-bridge/protocol/views/needs";
import type { ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { WORDS } from "../strings";
import { useNews } from "../ui/hooks";
import { NeedButton } from "../ui/need-button";
import { Details } from "./needs-you/details";
import { Finished } from "./needs-you/finished";
import { needsOf, noNeedsText, type OpenableNeed } from "./needs";

const MOST_NEEDS = 50;

/** "Needs you". */
export function Inbox({ control }: { control: Control }): VNode {
  useNews(control.projects, control.device);
  const needs = needsOf(control);
  const withUnread = control.projects.all().filter(({ unread }) => unread.length > 0);
  const isEmpty = needs.length === 0 && withUnread.length === 0;
  return (
    <section class="pace-inbox">
      <div class="pace-heading">
        <h2>{WORDS.needsYou}</h2>
        {needs.length > 0 && <span class="pace-count">{needs.length}</span>}
      </div>
      {isEmpty && control.projects.ready && <div class="pace-line">{noNeedsText(control)}</div>}
      {needs.slice(0, MOST_NEEDS).map(({ view, ...need }) => (
        <Fragment key={need.key}>
          <NeedButton {...need} open={() => openFromList(control, view, need)} />
          {view && <Details control={control} project={view} need={need} />}
        </Fragment>
      ))}
      {needs.length > MOST_NEEDS && <div class="pace-line">{`+${needs.length - MOST_NEEDS}`}</div>}
      {withUnread.length > 0 && <Finished control={control} projects={withUnread} />}
    </section>
  );
}

/** What a session asks is already in view here, so its entry leads to the session's change. */
function openFromList(control: Control, view: ProjectView | undefined, need: OpenableNeed): unknown {
  const change = view?.sessions.find(({ id }) => id === need.session)?.change;
  return change && isAboutSession(need.reason) ? control.openReview({ project: need.project, change }) : need.open();
}
