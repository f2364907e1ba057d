// A project's closed changes.
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { dayOf } from "../../../hook-bridge/protocol/dates";
import type { Explained } from "../../../hook-bridge/protocol/messages/why";
import type { ClosedChange } from "../../../hook-bridge/protocol/schemas/closed-change";
import type { BranchState } from "../../../hook-bridge/protocol/schemas/filing";
import { readPlace } from "../../../hook-bridge/protocol/work/lines/place";
import { withoutOldNames } from "../../../hook-bridge/protocol/work/renames";
import type { Control } from "../../control";
import { errorWords } from "../../error-words";
import { BranchFact, branchWords } from "../../ui/branch";
import { Banner, Button, Inline, SearchField, Visible } from "../../ui/components";
import { Counts } from "../../ui/counts";
import { useClock, useNews, useRead } from "../../ui/hooks";
import { OutcomeBadges, outcomeName, remarkOn } from "../../ui/outcome";
import { LineReasons } from "./line-reasons";
import { TEXT } from "./strings";

const ROWS = 100;
/** A fetch tells Obsidian nothing, so it looks again for merges. */
const LOOK_AGAIN_MS = 60_000;

interface Traced {
  query: string;
  line?: Explained;
  inCommit?: string[];
  failure?: string;
}

export function History({ control, name }: { control: Control; name: string }): VNode {
  const [query, setQuery] = useState("");
  const [rows, setRows] = useState(ROWS);
  useNews(control.projects);
  const looks = useClock(LOOK_AGAIN_MS);
  const project = control.projects.named(name);
  const { value: closed, failure } = useRead(
    async () => (await control.host()).readHistory(name),
    [project?.historyStamp, project?.changes.map(({ change }) => change.id).join()],
  );
  // Git is asked about these, so the list does not wait for them.
  const { value: branches } = useRead(async () => (await control.host()).readBranches(name), [closed, looks]);
  const all = useMemo(
    () => closed?.map((change) => ({ change, words: wordsOf(change, branches?.[change.id]) })) ?? [],
    [closed, branches],
  );
  const traced = useRead(() => trace(control, name, query), [query, closed]);
  const { line, inCommit = [], failure: untraced } = traced.value?.query === query ? traced.value : {};
  const wanted = query.toLowerCase().split(/\s+/);
  const found = all.filter(
    ({ change, words }) => inCommit.includes(change.id) || wanted.every((word) => words.includes(word)),
  );
  const open = (change: string) => (): unknown => control.openReview({ project: name, change });
  const nothing = untraced ?? (readPlace(query) ? TEXT.noWriter : all.length > 0 ? TEXT.noMatch : TEXT.empty);
  return (
    <div class="pace-history-page">
      <h1>{TEXT.of(name)}</h1>
      <SearchField label={TEXT.search} hint={TEXT.searchHint} onType={setQuery} />
      {failure !== undefined && <Banner tone="error" text={failure} />}
      {line && <LineReasons found={line} open={open(line.id)} />}
      {closed && traced.value?.query === query && !line && found.length === 0 && <p class="pace-muted">{nothing}</p>}
      {!line &&
        found
          .slice(0, rows)
          .map(({ change }) => (
            <Row key={change.id} closed={change} branch={branches?.[change.id]} open={open(change.id)} />
          ))}
      {!line && found.length > rows && (
        <Button onClick={() => setRows(rows + ROWS)}>{TEXT.more(found.length - rows)}</Button>
      )}
    </div>
  );
}

/** What only the repository can tell of a query: who wrote a line, or which changes a commit holds. */
async function trace(control: Control, name: string, query: string): Promise<Traced> {
  const place = readPlace(query);
  try {
    const host = await control.host();
    if (place) return { query, line: await host.explainLine(name, place.file, place.line) };
    return {
      query,
      inCommit: /^[\da-f]{7,64}$/i.test(query.trim()) ? await host.changesInCommit(name, query.trim()) : [],
    };
  } catch (error) {
    return { query, failure: errorWords(error) };
  }
}

function Row(props: { closed: ClosedChange; branch: BranchState | undefined; open: () => unknown }): VNode {
  const { closed, branch, open } = props;
  const { id, plan, closedAt, reason, record, work } = closed;
  const facts = [
    id,
    closedAt > 0 && dayOf(new Date(closedAt)),
    work.files.length > 0 && TEXT.files(withoutOldNames(work.files).length),
    closed.evidence === "failed" && closed.outcome !== "abandoned" && TEXT.failedSince,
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
          <BranchFact state={branch} />
        </span>
      </span>
      <OutcomeBadges closed={closed} />
    </Button>
  );
}

function wordsOf(closed: ClosedChange, branch: BranchState | undefined): string {
  const { id, plan, closedAt, reason, record, work } = closed;
  const tasks = plan.tasks.flatMap((task) => [task.id, task.title]);
  const files = work.files.map(({ path }) => path);
  const facts = [id, dayOf(new Date(closedAt)), outcomeName(closed), remarkOn(closed), reason, record.summary];
  const said = (record.answers ?? []).flatMap(({ comments }) =>
    comments.flatMap(({ text, reply }) => [text, reply?.text]),
  );
  const place = [branchWords(branch), branch?.merged?.commit];
  return [plan.title, plan.detail, ...facts, ...tasks, ...files, ...said, ...place].join("\n").toLowerCase();
}
