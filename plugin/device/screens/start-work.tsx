// What a device may start, on a computer where that is switched on.
import type { VNode } from "preact";
import type { ChangeProgress, Computer } from "../../../hook-bridge/protocol/devices/notes";
import { clip } from "../../../hook-bridge/protocol/words";
import type { Control } from "../../control";
import { AgentChoice, type Chosen } from "../../starting/agent-choice";
import { TEXT } from "../../starting/strings";
import { Button } from "../../ui/components";
import { plainLine } from "../../ui/markdown";
import { ask } from "../../ui/prompts";

const LONGEST_TITLE = 80;

interface Props {
  control: Control;
  project: string;
}

function computersFor({ control, project }: Props): Computer[] {
  return control.device.computers().filter(({ starting }) => starting?.projects.includes(project));
}

export function NewRequestButtons(props: Props): VNode[] {
  const computers = computersFor(props);
  return computers.map((computer) => (
    <Button key={computer.id} onClick={() => askToSend(props, computer)}>
      {computers.length > 1 ? `${TEXT.newRequest} · ${computer.name}` : TEXT.newRequest}
    </Button>
  ));
}

export function CarryOnButtons(props: Props & { change: string }): VNode[] {
  return computersFor(props).flatMap((computer) => {
    const found = computer.progress.find(({ project, change }) => project === props.project && change === props.change);
    if (!found?.way) return [];
    return (
      <Button key={computer.id} onClick={() => askToSend(props, computer, found)}>
        {labelOf(found.way)}
      </Button>
    );
  });
}

function labelOf(way: NonNullable<ChangeProgress["way"]>): string {
  return way.kind === "start" ? TEXT.startAgent : TEXT.continueBy[way.kind](way.agent ?? "");
}

/** Without a change, it is a new request. */
function askToSend({ control, project }: Props, computer: Computer, progress?: ChangeProgress): void {
  const { ticket = "", agents = [] } = computer.starting ?? {};
  const { change = "", title, way } = progress ?? {};
  const chosen: Chosen = { agent: agents[0]?.id ?? "", inWorktree: way ? undefined : false };
  const subject = { computer: computer.id, project, change };
  const value = control.device.outbox.refusedWords({ ...subject, verdict: "start" });
  ask<string>(control, {
    title: title === undefined ? `${TEXT.newRequest}: ${project}` : plainLine(title),
    subject: computer.id,
    text: TEXT.onComputer(computer.name),
    fields: way ? {} : { words: { label: TEXT.words, hint: TEXT.wordsHint, rows: 5, value } },
    below: <AgentChoice agents={way?.agent === undefined ? agents : []} chosen={chosen} />,
    action: way ? labelOf(way) : TEXT.start,
    submit({ words }) {
      const start = { ticket, at: Date.now(), agent: chosen.agent, inWorktree: chosen.inWorktree ?? false };
      const said = { ...subject, reason: words, start };
      return control.device.askToStart(said, title ?? clip(words ?? "", LONGEST_TITLE));
    },
  });
}
