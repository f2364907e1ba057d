// A project's buttons that start an agent, and its queue while that is on.
import type { VNode } from "preact";
import type { Queue } from "../../hook-bridge/protocol/schemas/starting";
import { isGated, type ProjectView } from "../../hook-bridge/protocol/views/project";
import { queueEntries, type QueueEntry } from "../../hook-bridge/protocol/views/queue";
import type { Control, ProjectProps } from "../control";
import { errorWords } from "../error-words";
import { Banner, Button, Inline } from "../ui/components";
import { useNews } from "../ui/hooks";
import { askToStart } from "./ask-to-start";
import { newRequest } from "./new-request";
import { TEXT } from "./strings";

export function hasQueuedWork(project: ProjectView): boolean {
  return (
    isGated(project) &&
    queueEntries(project, undefined, []).some(({ standing }) => standing === "ready" || standing === "waiting")
  );
}

export function runQueue(control: Control, project: ProjectView): Promise<void> {
  return askToStart(control, {
    title: `${TEXT.runQueue}: ${project.name}`,
    text: TEXT.queueText,
    show: <Entries entries={queueEntries(project, undefined, [])} />,
    action: TEXT.runQueue,
    submit: ({ agent }) => switchQueue({ control, project }, agent),
  });
}

async function switchQueue({ control, project: { name } }: ProjectProps, agent: string | undefined): Promise<void> {
  await control.act(name, (host) => host.switchQueue(name, agent));
  await control.starts.refresh();
}

export function StartWork({ control, project }: ProjectProps): VNode | null {
  useNews(control.starts);
  if (!isGated(project)) return null;
  const queue = control.starts.queueOf(project);
  return (
    <>
      {queue && <QueueBanner {...{ control, project, queue }} />}
      <div class="pace-buttons pace-start-work">
        <Button onClick={() => newRequest(control, project)}>{TEXT.newRequest}</Button>
        {!queue && hasQueuedWork(project) && (
          <Button onClick={() => runQueue(control, project)}>{TEXT.runQueue}</Button>
        )}
      </div>
    </>
  );
}

function QueueBanner({ control, project, queue }: ProjectProps & { queue: Queue }): VNode {
  const { halted } = queue;
  return (
    <div class="pace-queue" role="status">
      <Banner tone={halted ? "error" : "info"} text={halted ? TEXT.halted(errorWords(halted)) : TEXT.queueIsOn}>
        {!halted && <Entries entries={queueEntries(project, queue, control.starts.latest?.launching ?? [])} />}
        <div class="pace-buttons">
          {halted && <Button onClick={() => runQueue(control, project)}>{TEXT.runQueue}</Button>}
          <Button onClick={() => switchQueue({ control, project }, undefined)}>{TEXT.queueOff}</Button>
        </div>
      </Banner>
    </div>
  );
}

function Entries({ entries }: { entries: QueueEntry[] }): VNode {
  return (
    <ol class="pace-queue-entries">
      {entries.map(({ state: { change }, standing }) => (
        <li key={change.id} data-standing={standing}>
          <Inline text={change.title} />
          <span class="pace-queue-standing">{` · ${TEXT.standings[standing]}`}</span>
        </li>
      ))}
    </ol>
  );
}
