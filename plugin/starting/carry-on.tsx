// Hands work to the session that has it, or to a new one.
import { Notice } from "obsidian";
import type { VNode } from "preact";
import type { ChangeView, ProjectView } from "../../hook-bridge/protocol/views/project";
import { idleWay, wayTo, type Target } from "../../hook-bridge/protocol/views/starting";
import type { Control } from "../control";
import { report } from "../error-words";
import { Banner, Button } from "../ui/components";
import { askToStart, whileStarting } from "./ask-to-start";
import { TEXT } from "./strings";

interface Props extends Target {
  control: Control;
  project: ProjectView;
}

/** An answer that is given `first` stands even if the start then fails. */
export async function carryOn(
  { control, project, ...target }: Props,
  first?: { title: string; action: string; give: () => Promise<unknown> },
): Promise<void> {
  const { name } = project;
  const { kind, session } = wayTo(project, target);
  const go = async (agent: string): Promise<void> => {
    const done = await whileStarting(control.act(name, (host) => host.carryOn(name, target, agent)));
    if (kind === "resume" && done === "start") new Notice(TEXT.startedAnew);
  };
  if (!first && kind !== "start" && kind !== "resume") return go(session.agentId);
  await askToStart(control, {
    title: first?.title ?? `${TEXT.startAgent}: ${name}`,
    action: first?.action ?? (session ? TEXT.resume : TEXT.start),
    only: session?.agentId,
    clicked: true,
    async submit({ agent }) {
      if (!first) return go(agent);
      await first.give();
      go(agent).catch(report);
    },
  });
}

/** It says whether it wakes, resumes or starts a session. */
export function CarryOnButton(props: Props): VNode | null {
  const { kind, session } = wayTo(props.project, props);
  if (kind === "busy") return null;
  if (kind === "held") return <span class="pace-muted">{TEXT.held(session.agent)}</span>;
  return (
    <Button data-key="carry-on" onClick={() => carryOn(props)}>
      {session ? TEXT.continueBy[kind](session.agent) : TEXT.startAgent}
    </Button>
  );
}

/** For the review of a change whose next move is an agent's, while none makes it. */
export function NoSessionBanner({ control, project, state }: Props & { state: ChangeView }): VNode | null {
  if (!idleWay(project, state)) return null;
  return (
    <Banner tone="info" text={TEXT.noSession}>
      <CarryOnButton control={control} project={project} change={state.change.id} />
    </Banner>
  );
}
