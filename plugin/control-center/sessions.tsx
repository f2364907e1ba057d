import type { VNode } from "preact";
import { changeOf } from "../../hook-bridge/protocol/views/needs";
import { isPresent, type SessionView } from "../../hook-bridge/protocol/views/sessions";
import { failureOf } from "../../hook-bridge/protocol/views/starting";
import type { ProjectProps } from "../control";
import { errorWords } from "../error-words";
import { ago } from "../language";
import { SessionControls } from "../starting/session-controls";
import { Visible } from "../ui/components";
import { plainLine } from "../ui/markdown";
import { SESSION_STATES } from "./strings";

/** A line for each session that is not gone. */
export function Sessions(props: ProjectProps): VNode[] {
  return props.project.sessions
    .filter(isPresent)
    .map((session) => <SessionLine key={session.id} {...props} session={session} />);
}

function SessionLine({ control, project, session }: ProjectProps & { session: SessionView }): VNode {
  const { agent, state, at, error, branch } = session;
  const title = changeOf(session, project)?.change.title;
  const where = [title && plainLine(title), branch].filter(Boolean).join(" · ");
  return (
    <div class="pace-line pace-session" data-state={error ? "failed" : state}>
      <div>
        <div>{`${agent} ${SESSION_STATES[state]} · ${ago(at)}`}</div>
        <Visible text={where} />
        {error !== undefined && <div>{errorWords(failureOf(session))}</div>}
      </div>
      <SessionControls {...{ control, project, session }} />
    </div>
  );
}
