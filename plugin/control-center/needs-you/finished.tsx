import type { VNode } from "preact";
import type { ProjectView } from "../../../hook-bridge/protocol/views/project";
import type { Control } from "../../control";
import { ago } from "../../language";
import { Button, IconButton, Inline } from "../../ui/components";
import { useClock } from "../../ui/hooks";
import { plainLine } from "../../ui/markdown";
import { TEXT } from "./strings";

const MOST_FINISHED = 20;

/** What agents have closed with no flag, until it is opened or dismissed. It is not counted, and raises no notice. */
export function Finished({ control, projects }: { control: Control; projects: ProjectView[] }): VNode {
  useClock(60_000);
  const unread = projects
    .flatMap(({ name, unread }) => unread.map((closed) => ({ ...closed, project: name })))
    .sort((one, other) => other.closedAt - one.closedAt);
  const dismiss = (project: string, closed: { id: string }[]): Promise<void> => {
    const ids = closed.map(({ id }) => id);
    return control.act(project, (host) => host.markRead(project, ids));
  };
  return (
    <div class="pace-finished">
      <div class="pace-heading">
        <h2>{TEXT.finished}</h2>
        {unread.length > 1 && (
          <Button onClick={() => Promise.all(projects.map((view) => dismiss(view.name, view.unread)))}>
            {TEXT.dismissAll}
          </Button>
        )}
      </div>
      {unread.slice(0, MOST_FINISHED).map(({ id, title, closedAt, project }) => (
        <div key={`${project}/${id}`} class="pace-finished-change">
          <Button class="pace-row" onClick={() => control.openReview({ project, change: id })}>
            <span class="pace-need-words">
              <Inline class="pace-title" text={title} />
              <span class="pace-facts">{`${project} · ${ago(closedAt)}`}</span>
            </span>
          </Button>
          <IconButton icon="x" label={TEXT.dismissOne(plainLine(title))} onClick={() => dismiss(project, [{ id }])} />
        </div>
      ))}
      {unread.length > MOST_FINISHED && <div class="pace-line">{`+${unread.length - MOST_FINISHED}`}</div>}
    </div>
  );
}
