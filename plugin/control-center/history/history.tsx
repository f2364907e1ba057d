// A project's closed changes.
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { dayOf } from "../../../hook-bridge/protocol/dates";
import type { ClosedChange } from "../../../hook-bridge/protocol/schemas/closed-change";
import { withoutOldNames } from "../../../hook-bridge/protocol/work/renames";
import type { Control } from "../../control";
import { Banner, Button, Inline, SearchField, Visible } from "../../ui/components";
import { Counts } from "../../ui/counts";
import { useNews, useRead } from "../../ui/hooks";
import { OutcomeBadges, outcomeName, remarkOn } from "../../ui/outcome";
import { TEXT } from "./strings";

const ROWS = 100;

export function History({ control, name }: { control: Control; name: string }): VNode {
  const [query, setQuery] = useState("");
  const [rows, setRows] = useState(ROWS);
  useNews(control.projects);
  const project = control.projects.named(name);
  const { value: closed, failure } = useRead(
    async () => (await control.host()).readHistory(name),
    [project?.historyStamp, project?.changes.map(({ change }) => change.id).join()],
  );
  const all = useMemo(() => closed?.map((change) => ({ change, words: wordsOf(change) })) ?? [], [closed]);
  const wanted = query.toLowerCase().split(/\s+/);
  const found = all.filter(({ words }) => wanted.every((word) => words.includes(word)));
  return (
    <div class="pace-history-page">
      <h1>{TEXT.of(name)}</h1>
      <SearchField label={TEXT.search} hint={TEXT.searchHint} onType={setQuery} />
      {failure !== undefined && <Banner tone="error" text={failure} />}
      {closed && found.length === 0 && <p class="pace-muted">{all.length > 0 ? TEXT.noMatch : TEXT.empty}</p>}
      {found.slice(0, rows).map(({ change }) => (
        <Row key={change.id} closed={change} open={() => control.openReview({ project: name, change: change.id })} />
      ))}
      {found.length > rows && <Button onClick={() => setRows(rows + ROWS)}>{TEXT.more(found.length - rows)}</Button>}
    </div>
  );
}

function Row({ closed, open }: { closed: ClosedChange; open: () => unknown }): VNode {
  const { id, plan, closedAt, reason, record, work } = closed;
  const facts = [
    id,
    closedAt > 0 && dayOf(new Date(closedAt)),
    work.files.length > 0 && TEXT.files(withoutOldNames(work.files).length),
  ];
  return (
    <Button class="pace-closed" onClick={open}>
      <span class="pace-closed-words">
        <Inline class="pace-task-title" text={plan.title} />
        <span class="pace-muted">
          <Visible text={reason ?? record.summary ?? ""} />
        </span>
        <span class="pace-facts">
          {facts.filter(Boolean).join(" · ")}
          <Counts files={work.files} />
        </span>
      </span>
      <OutcomeBadges closed={closed} />
    </Button>
  );
}

function wordsOf(closed: ClosedChange): string {
  const { id, plan, closedAt, reason, record, work } = closed;
  const tasks = plan.tasks.flatMap((task) => [task.id, task.title]);
  const files = work.files.map(({ path }) => path);
  const facts = [id, dayOf(new Date(closedAt)), outcomeName(closed), remarkOn(closed), reason, record.summary];
  return [plan.title, plan.detail, ...facts, ...tasks, ...files].join("\n").toLowerCase();
}
