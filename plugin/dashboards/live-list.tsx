import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { progressOf } from "../../hook-bridge/protocol/plan/change";
import type { Control } from "../control";
import { WORDS } from "../strings";
import { Banner, Button, Inline, SearchField } from "../ui/components";
import { useNews } from "../ui/hooks";
import { Progress, StatusIcon } from "../ui/progress";
import { unknownProjects } from "../unknown-projects";
import { rowsFor, type Row, type Selection } from "./selection";
import { TEXT } from "./strings";

const MOST_LINES = 200;

/** A `pace` block: changes and their tasks as the gate reads them. */
export function LiveList({ control, selection }: { control: Control; selection: Selection }): VNode {
  const { projects } = control;
  const [filter, setFilter] = useState("");
  useNews(projects);
  if (projects.problem !== undefined) return <Banner tone="error" text={projects.problem} />;

  const rows = rowsFor(selection, projects.all(), filter);
  const doubts = projects.ready ? unknownProjects(selection.get("project") ?? [], projects.all()) : [];
  let room = MOST_LINES;
  const fitting = rows.flatMap((row) => {
    const shown = room > 0 ? [{ ...row, tasks: row.tasks.slice(0, room) }] : [];
    room -= row.tasks.length || 1;
    return shown;
  });
  return (
    <div class="pace-list">
      <SearchField label={TEXT.filter} hint={TEXT.filter} onType={setFilter} />
      <div>
        {doubts.map((doubt) => (
          <Banner tone="warning" text={doubt} />
        ))}
        {rows.length === 0 && <div class="pace-muted">{projects.ready ? TEXT.nothing : WORDS.readingProjects}</div>}
        {fitting.map((row) => (
          <ChangeRow key={`${row.project}/${row.state.change.id}`} control={control} {...row} />
        ))}
        {room < 0 && <div class="pace-muted">{TEXT.more(-room)}</div>}
      </div>
    </div>
  );
}

function ChangeRow({ control, project, state, tasks }: Row & { control: Control }): VNode {
  const { change } = state;
  return (
    <div class="pace-list-row">
      <Button class="pace-list-change" onClick={() => control.openReview({ project, change: change.id })}>
        <span class="pace-list-words">
          <Inline class="pace-list-title" text={change.title} />
          <span class="pace-muted">{project}</span>
        </span>
        <Progress state={state} {...progressOf(change)} />
      </Button>
      {tasks.map(({ id, title, status, reason }) => (
        <div class="pace-list-task" data-status={status}>
          <StatusIcon status={status} />
          {id && <span class="pace-list-id">{id}</span>}
          <span>
            {title}
            {reason && <span class="pace-muted">{` · ${reason}`}</span>}
          </span>
        </div>
      ))}
    </div>
  );
}
