// A task that waits for the person's answer, on the desktop and on a phone.
import type { VNode } from "preact";
import type { Task } from "../../hook-bridge/protocol/plan/change";
import type { Control } from "../control";
import { translated } from "../language";
import { Banner, Button } from "./components";
import { plainLine } from "./markdown";
import { ask } from "./prompts";

export const BLOCKED_TEXT = translated(
  {
    question: ({ id, reason }: Task) => `${id} is blocked${reason ? `: ${reason}` : "."}`,
    answer: "Answer",
    label: "Your answer",
    hint: "The agent is told, and the task is open again.",
    send: "Send answer",
  },
  {
    question: ({ id, reason }) => `${id} 受阻${reason ? `：${reason}` : "。"}`,
    answer: "答复",
    label: "你的答复",
    hint: "代理会收到答复，任务随即重新打开。",
    send: "发送答复",
  },
);

/** `subject` names the change, and `value` stands in the field at first. */
export function askToUnblock(
  control: Control,
  subject: string,
  task: Task,
  send: (answer: string) => Promise<unknown>,
  value?: string,
): void {
  ask(control, {
    title: `${task.id} ${plainLine(task.title)}`,
    subject,
    show: <Banner tone="error" text={BLOCKED_TEXT.question(task)} />,
    fields: { answer: { label: BLOCKED_TEXT.label, hint: BLOCKED_TEXT.hint, rows: 3, value } },
    action: BLOCKED_TEXT.send,
    submit: ({ answer }) => send(answer),
  });
}

/** For a project on this computer. */
export function answerBlocked(control: Control, project: string, change: string, task: Task): void {
  askToUnblock(control, `${project}/${change}`, task, (answer) =>
    control.act(project, (host) => host.answerTask(project, change, task.id, answer)),
  );
}

export function BlockedTasks({ tasks, answer }: { tasks: Task[]; answer?: (task: Task) => void }): VNode[] {
  return tasks
    .filter(({ status }) => status === "!")
    .map((task) => (
      <Banner key={task.id} tone="error" text={BLOCKED_TEXT.question(task)}>
        {answer && <Button onClick={() => answer(task)}>{BLOCKED_TEXT.answer}</Button>}
      </Banner>
    ));
}
