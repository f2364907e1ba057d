import { Fragment, type VNode } from "preact";
import type { Control } from "../control";
import { WORDS } from "../strings";
import { answerBlocked, BLOCKED_TEXT } from "../ui/blocked-task";
import { Button, Visible } from "../ui/components";
import { useNews } from "../ui/hooks";
import { NeedButton } from "../ui/need-button";
import { needsOf, withoutNeeds } from "./needs";

const MOST_NEEDS = 50;

/** "Needs you". */
export function Inbox({ control }: { control: Control }): VNode {
  useNews(control.projects, control.device);
  const needs = needsOf(control);
  return (
    <section class="pace-inbox">
      <div class="pace-heading">
        <h2>{WORDS.needsYou}</h2>
        {needs.length > 0 && <span class="pace-count">{needs.length}</span>}
      </div>
      {needs.length === 0 && control.projects.ready && <div class="pace-line">{withoutNeeds(control)}</div>}
      {needs.slice(0, MOST_NEEDS).map(({ key, change = "", blocked = [], ...need }) => (
        <Fragment key={key}>
          <NeedButton {...need} />
          {blocked.map((task) => (
            <div key={task.id} class="pace-question">
              <span class="pace-title">
                <Visible text={BLOCKED_TEXT.question(task)} />
              </span>
              <Button onClick={() => answerBlocked(control, need.project, change, task)}>{BLOCKED_TEXT.answer}</Button>
            </div>
          ))}
        </Fragment>
      ))}
      {needs.length > MOST_NEEDS && <div class="pace-line">{`+${needs.length - MOST_NEEDS}`}</div>}
    </section>
  );
}
