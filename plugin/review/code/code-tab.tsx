// What the agent wrote: its flags, then its files.
import { loadPrism } from "obsidian";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { ChangedFile } from "../../../hook-bridge/protocol/work/changed-file";
import { report } from "../../error-words";
import { Banner, Section } from "../../ui/components";
import type { Review } from "../review";
import { takesComments, type Reviewed, type WorkState } from "../reviewed";
import { AlsoChanged } from "./also-changed";
import { actionsOn } from "./file-actions";
import { FileCard, type Sought } from "./file-card";
import { FileList } from "./file-list";
import { Flags, namesFile } from "./flags";
import { GroupHeading } from "./group-heading";
import type { Group, Grouping } from "./groups";
import { isAbout } from "./places";
import { TEXT } from "./strings";
import type { Prism } from "./syntax";
import { Threads, threadsOf, type Thread } from "./threads";
import { Toolbar } from "./toolbar";
import { canUndo } from "./undo";
import { useGroups } from "./use-groups";
import { useSwitch } from "./use-switch";
import { useViewed } from "./viewed";

/** With their context, this many changed lines fill the first screen. */
const FIRST_LINES = 30;

export function CodeTab(props: { review: Review; reviewed: Reviewed; workState: WorkState }): VNode {
  const { review, reviewed, workState } = props;
  const { control, draft, target } = review;
  const { work, record } = workState;
  const rounds = record.answers?.filter(({ kind }) => kind === "sent-back") ?? [];
  const since = rounds.at(-1)?.at;
  // A choice lasts for its round, and the next opens on what has changed since.
  const [choice, setChoice] = useState<{ grouping: Grouping; since?: number }>();
  // A closed change opens whole, but one that closes under the reader's eyes stays as it is shown.
  const opening = useMemo((): Grouping => (since === undefined || reviewed.closed ? "tasks" : "since"), [since]);
  const grouping = (choice?.since === since && choice?.grouping) || opening;
  const [sought, setSought] = useState<Sought & { path: string; tasks?: string }>();
  const sideBySide = useSwitch(control.app, "side-by-side");
  const hideWhiteSpace = useSwitch(control.app, "hide-white-space");
  const [prism, setPrism] = useState<Prism>();
  useLayoutEffect(() => void loadPrism().then(setPrism, report), []);
  const viewed = useViewed(control.app, `${target.project}/${target.change}`);
  const reading = useGroups(control, target, work, grouping, since);
  const groups = reading?.groups ?? [];

  const choose = (chosen: Grouping): void => {
    setChoice({ grouping: chosen, since });
    setSought(undefined);
  };
  const seek = ({ tasks }: Group, { path }: ChangedFile): void => setSought({ path, tasks: tasks?.join() });
  const follow = (path: string, line?: number): void => {
    choose("all");
    setSought({ path, line });
  };
  const sent = rounds.flatMap(({ at, comments }) =>
    comments.filter(({ reply }) => reading?.grouping !== "since" || at === since || !reply),
  );
  const threads = threadsOf(sent, draft).map((thread) => ({ thread, home: homeOf(thread, groups) }));
  const threadsAt = (group?: Group, file?: ChangedFile): Thread[] =>
    threads.filter(({ home }) => home?.group === group && home?.file === file).map(({ thread }) => thread);
  const checkouts = new Set(groups.flatMap(({ files }) => files.map(({ checkout }) => checkout)));

  let linesAbove = 0;
  const card = (group: Group, file: ChangedFile): VNode => {
    const first = linesAbove < FIRST_LINES;
    linesAbove += viewed.has(file) ? 2 : file.added + file.removed;
    const { path, checkout } = file;
    return (
      <FileCard
        key={`${checkout} ${path}`}
        {...{ file, draft, first, prism }}
        sideBySide={sideBySide.on}
        hideWhiteSpace={hideWhiteSpace.on}
        about={{ file: path, task: group.tasks?.[0], checkout: checkouts.size > 1 ? checkout : undefined }}
        threads={threadsAt(group, file)}
        takesComments={takesComments(reviewed)}
        sought={
          reading?.grouping === grouping &&
          sought &&
          isAbout({ file: sought.path }, file) &&
          sought.tasks === group.tasks?.join()
            ? sought
            : undefined
        }
        flagged={work.flags.some((flag) => namesFile(flag, file))}
        viewed={viewed.has(file)}
        setViewed={(value) => viewed.set(file, value)}
        {...(canUndo(reviewed) &&
          actionsOn(review, file, {
            task: group.tasks && (group.tasks[0] ?? ""),
            since: reading?.grouping === "since" ? since : undefined,
          }))}
      />
    );
  };

  return (
    <>
      <Flags control={control} work={work} show={follow} />
      <Toolbar
        {...{ review, reviewed, work, grouping, choose, viewed, seek, sideBySide, hideWhiteSpace }}
        groups={reading?.partial ? [] : groups}
        groupings={since === undefined ? ["tasks", "all"] : ["since", "tasks", "all"]}
      />
      {reading?.problem !== undefined && <Banner tone="error" text={reading.problem} />}
      <div class="pace-code-columns">
        {groups.length > 0 && <FileList groups={groups} viewed={viewed} seek={seek} />}
        <div class="pace-files">
          {groups.length === 0 && reading?.problem === undefined && (
            <div class="pace-muted">{reading ? TEXT.nothing[reading.grouping] : TEXT.loading}</div>
          )}
          {reading && !reading.partial && threadsAt().length > 0 && (
            <Section heading={TEXT.otherComments}>
              <Threads threads={threadsAt()} draft={draft} quoting />
            </Section>
          )}
          {groups.map((group, index) => (
            // Writes get their task when it is ticked, and their group keeps its place on the page.
            <div class="pace-group" key={index}>
              {group.tasks && (
                <GroupHeading review={review} reviewed={reviewed} ids={group.tasks} files={group.files} />
              )}
              {group.files.map((file) => card(group, file))}
            </div>
          ))}
          <AlsoChanged review={review} work={work} />
        </div>
      </div>
    </>
  );
}

/** A file can be listed under several tasks. Its comment stands under the one in which it was written, or the last. */
function homeOf({ comment }: Thread, groups: Group[]): { group: Group; file: ChangedFile } | undefined {
  const homes = groups.flatMap((group) =>
    group.files.filter((file) => isAbout(comment, file)).map((file) => ({ group, file })),
  );
  return homes.find(({ group }) => comment.task && group.tasks?.includes(comment.task)) ?? homes.at(-1);
}
