import { Notice } from "obsidian";
import type { VNode } from "preact";
import type { ProjectView } from "../../hook-bridge/protocol/views/project";
import type { SessionView } from "../../hook-bridge/protocol/views/sessions";
import type { Control } from "../control";
import { CodeList, IconButton } from "../ui/components";
import { ask } from "../ui/prompts";
import { TEXT } from "./strings";

interface Props {
  control: Control;
  project: ProjectView;
  session: SessionView;
}

/** One that is in a terminal already is stopped there. */
export function SessionControls(props: Props): VNode | null {
  const { control, project, session } = props;
  if (!session.background) return null;
  const stop = (): Promise<void> => control.act(project.name, (host) => host.stopSession(project.name, session.id));
  return (
    <span class="pace-session-controls">
      <IconButton icon="terminal" label={TEXT.openInTerminal} onClick={() => showCommand(props)} />
      <IconButton icon="circle-stop" label={TEXT.stop(session.agent)} onClick={stop} />
    </span>
  );
}

async function showCommand({ control, project, session }: Props): Promise<void> {
  const { command, whileRunning } = await (await control.host()).terminalCommand(project.name, session.id);
  ask(control, {
    title: TEXT.openInTerminal,
    text: whileRunning ? TEXT.openWhileRunning : TEXT.openAfterTurn,
    show: <CodeList class="pace-terminal-command" lines={[command]} otherwise="" />,
    action: TEXT.copy,
    submit: () => navigator.clipboard.writeText(command),
    done: () => new Notice(TEXT.copied),
  });
}
