import type { Task } from "../../hook-bridge/protocol/plan/change";
import type { Control } from "../control";
import { WORDS } from "../strings";
import { Banner } from "../ui/components";
import { plainLine } from "../ui/markdown";
import { ask } from "../ui/prompts";
import { TEXT } from "./strings";

export function answerBlocked(control: Control, project: string, change: string, task: Task): void {
  ask(control, {
    title: `${task.id} ${plainLine(task.title)}`,
    show: <Banner tone="error" text={WORDS.blocked(task.id, task.reason)} />,
    fields: { answer: { label: TEXT.yourAnswer, hint: TEXT.answerHint, rows: 3 } },
    action: TEXT.sendAnswer,
    submit: ({ answer }) => control.act(project, (host) => host.answerTask(project, change, task.id, answer)),
  });
}
