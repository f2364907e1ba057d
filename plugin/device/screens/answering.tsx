// Comments and verdicts. Each is given in a dialog, so that a stray thumb sends nothing.
import type { VNode } from "preact";
import type { DeviceComment, DeviceRequest, DeviceVerdict } from "../../../hook-bridge/protocol/devices/notes";
import type { Task } from "../../../hook-bridge/protocol/plan/change";
import type { Control } from "../../control";
import { Comment } from "../../review/comments/comment";
import { WORDS } from "../../strings";
import { askToUnblock } from "../../ui/blocked-task";
import { IconButton, Section } from "../../ui/components";
import { plainLine } from "../../ui/markdown";
import { ask, type Field } from "../../ui/prompts";
import { subjectKey } from "../outbox";
import { TEXT, VERDICTS } from "../strings";

export function addComment(control: Control, request: DeviceRequest, about: Omit<DeviceComment, "text">): void {
  const { outbox } = control.device;
  ask(control, {
    title: WORDS.commentOn(about.task ?? about.file ?? `“${about.quote ?? plainLine(request.plan.title)}”`),
    subject: subjectKey(request),
    fields: { text: { label: TEXT.comment, rows: 4 } },
    action: TEXT.addComment,
    submit: ({ text }) => Promise.resolve(outbox.keepDrafts(request, [...outbox.drafts(request), { text, ...about }])),
  });
}

export function Drafts(props: { control: Control; request: DeviceRequest; open: boolean }): VNode | null {
  const { control, request, open } = props;
  const { outbox } = control.device;
  const drafts = outbox.drafts(request);
  if (drafts.length === 0) return null;
  return (
    <Section heading={TEXT.comments}>
      {drafts.map((draft, index) => (
        <div class="pace-device-row pace-comment-row">
          <Comment comment={draft} quoting />
          {open && (
            <IconButton
              icon="x"
              label={TEXT.removeComment}
              onClick={() => outbox.keepDrafts(request, drafts.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
    </Section>
  );
}

export function unblock(control: Control, request: DeviceRequest, task: Task): void {
  const { device } = control;
  const said = { verdict: "unblock", task: task.id } as const;
  const send = (reason: string): Promise<void> => device.answer(request, { ...said, reason });
  askToUnblock(control, subjectKey(request), task, send, device.outbox.refusedWords({ ...request, ...said }));
}

export function confirm(
  control: Control,
  request: DeviceRequest,
  verdict: Exclude<DeviceVerdict, "unblock" | "answer">,
): void {
  const { device } = control;
  const { name, effect, words: label } = VERDICTS[verdict];
  const drafts = device.outbox.drafts(request);
  const asksChange = verdict === "request-changes" || verdict === "send-back";
  const failed = request.work?.checks.some(({ outcome }) => ["failed", "timed-out", "interrupted"].includes(outcome));
  const needsNoWords = verdict === "approve" || verdict === "close" || (verdict === "accept" && !failed);
  const field: Field = {
    label,
    value:
      device.outbox.refusedWords({ ...request, verdict }) ??
      (verdict === "accept" ? request.work?.waivedBefore : undefined),
    rows: 3,
    optional: asksChange && drafts.length > 0,
  };
  ask<string>(control, {
    title: `${name}: ${plainLine(request.plan.title)}`,
    subject: subjectKey(request),
    text: [effect, drafts.length > 0 && TEXT.withComments(drafts.length)].filter(Boolean).join(" "),
    fields: needsNoWords ? {} : { words: field },
    action: name,
    destructive: verdict === "reject",
    async submit({ words }) {
      if (asksChange && words) device.outbox.keepDrafts(request, [...drafts, { text: words }]);
      await device.answer(request, { verdict, reason: asksChange ? undefined : words });
    },
  });
}
