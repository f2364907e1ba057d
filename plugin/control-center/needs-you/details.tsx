// What stands under an entry, so that it can be answered in place.
import type { VNode } from "preact";
import type { Ask, Reply } from "../../../hook-bridge/protocol/schemas/ask";
import type { Need } from "../../../hook-bridge/protocol/views/needs";
import type { SessionView } from "../../../hook-bridge/protocol/views/sessions";
import { failureOf, wayTo } from "../../../hook-bridge/protocol/views/starting";
import type { ProjectProps } from "../../control";
import { errorWords } from "../../error-words";
import { carryOn, CarryOnButton } from "../../starting/carry-on";
import { ASK_TEXT, AskForm } from "../../ui/ask-form";
import { answerBlocked, BLOCKED_TEXT } from "../../ui/blocked-task";
import { Button, Visible } from "../../ui/components";
import { TEXT } from "./strings";

export function Details({ need, ...props }: ProjectProps & { need: Need }): VNode | null {
  const { reason, change } = need;
  const session = props.project.sessions.find((each) => (change ? each.change === change : each.id === need.session));
  const ask = session?.asks.find(({ id }) => id === need.ask);
  if (reason === "blocked" && change) return <Blocked {...props} change={change} />;
  if (session && ask) return <Asking {...props} session={session} ask={ask} />;
  if (!["gave-up", "unrevised", "interrupted"].includes(reason)) return null;

  const failure = session && failureOf(session);
  return (
    <div class="pace-need-details">
      {failure && <Visible text={errorWords(failure)} />}
      <div class="pace-buttons">
        <CarryOnButton {...props} change={change} session={need.session} />
        {reason === "interrupted" && session && <Dismiss {...props} session={session} />}
      </div>
    </div>
  );
}

function Blocked({ control, project, change }: ProjectProps & { change: string }): VNode {
  const tasks = project.changes.find((state) => state.change.id === change)?.change.tasks ?? [];
  return (
    <>
      {tasks
        .filter(({ status }) => status === "!")
        .map((task) => (
          <div key={task.id} class="pace-question">
            <span class="pace-title">
              <Visible text={BLOCKED_TEXT.question(task)} />
            </span>
            <Button onClick={() => answerBlocked(control, project.name, change, task)}>{BLOCKED_TEXT.answer}</Button>
          </div>
        ))}
    </>
  );
}

function Asking({ ask, ...props }: ProjectProps & { session: SessionView; ask: Ask }): VNode {
  const { control, project, session } = props;
  const { name } = project;
  const way = ask.kind === "question" ? wayTo(project, { session: session.id }).kind : undefined;
  const action = way === "resume" ? TEXT.sendAndResume : ASK_TEXT.send;
  const send = (reply: Reply): Promise<unknown> => {
    const give = (): Promise<void> => control.act(name, (host) => host.answerAsk(name, session.id, ask.id, reply));
    return way === "resume"
      ? carryOn({ control, project, session: session.id }, { title: action, action, give })
      : give();
  };
  return (
    <div class="pace-need-details">
      <AskForm ask={ask} action={action} send={ask.answerable ? send : undefined}>
        {ask.kind === "question" && <Dismiss {...props} />}
      </AskForm>
      {!ask.answerable && <span class="pace-muted">{TEXT.inTerminal(session.agent)}</span>}
      {way === "held" && <span class="pace-muted">{TEXT.hearsLater(session.agent)}</span>}
    </div>
  );
}

function Dismiss({ control, project: { name }, session }: ProjectProps & { session: SessionView }): VNode {
  return (
    <Button onClick={() => control.act(name, (host) => host.dismissSession(name, session.id))}>{TEXT.dismiss}</Button>
  );
}
