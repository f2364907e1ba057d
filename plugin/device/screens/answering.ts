// Comments and verdicts. Each is given in a dialog, so that a stray thumb sends nothing.
import type { DeviceComment, DeviceRequest, DeviceVerdict } from "../../../hook-bridge/protocol/devices/notes";
import { WORDS } from "../../strings";
import { button, iconButton } from "../../ui/elements";
import { plainLine } from "../../ui/markdown";
import { ask, type Field } from "../../ui/prompts";
import { subjectKey } from "../outbox";
import { TEXT, VERDICTS } from "../strings";
import { drawComment, group, type Screen } from "./parts";

export function addComment(
  { control, device }: Screen,
  request: DeviceRequest,
  about: Omit<DeviceComment, "text">,
): void {
  ask(control, {
    title: WORDS.commentOn(about.task ?? about.file ?? `“${about.quote ?? plainLine(request.plan.title)}”`),
    subject: subjectKey(request),
    fields: { text: { label: TEXT.comment, rows: 4 } },
    action: TEXT.addComment,
    submit: ({ text }) =>
      Promise.resolve(device.outbox.keepDrafts(request, [...device.outbox.drafts(request), { text, ...about }])),
  });
}

export function drawDrafts(
  parent: HTMLElement,
  { device: { outbox } }: Screen,
  request: DeviceRequest,
  open: boolean,
): void {
  const drafts = outbox.drafts(request);
  if (drafts.length === 0) return;
  const section = group(parent, TEXT.comments);
  for (const draft of drafts) {
    const row = section.createDiv({ cls: "pace-device-row" });
    drawComment(row, draft);
    const remove = (): void =>
      outbox.keepDrafts(
        request,
        drafts.filter((other) => other !== draft),
      );
    if (open) iconButton(row, "x", TEXT.removeComment, remove);
  }
}

/** The first verdict is the usual one, and lies nearest to the thumb. */
export function drawVerdicts(dock: HTMLElement, screen: Screen, request: DeviceRequest): void {
  const [usual, ...others] = request.verdicts;
  const draw = (parent: HTMLElement, verdict: DeviceVerdict, cls = ""): void => {
    const tasks = verdict === "unblock" ? request.plan.tasks.filter(({ status }) => status === "!") : [undefined];
    for (const task of tasks) {
      const name = [VERDICTS[verdict].name, task?.id].filter(Boolean).join(" ");
      button(parent, name, () => confirm(screen, request, verdict, name, task?.id), cls);
    }
  };
  const row = dock.createDiv({ cls: "pace-device-buttons" });
  drawCommentButton(row, screen, request);
  for (const verdict of others) draw(row, verdict);
  if (usual) draw(dock.createDiv({ cls: "pace-device-buttons" }), usual, "mod-cta");
}

/** A tap can end the selection, so that is read as the finger comes down. */
function drawCommentButton(parent: HTMLElement, screen: Screen, request: DeviceRequest): void {
  let quote: string | undefined;
  const element = button(parent, TEXT.comment, () => addComment(screen, request, quote ? { quote } : {}));
  element.addEventListener("pointerdown", () => (quote = element.ownerDocument.getSelection()?.toString().trim()));
}

function confirm(screen: Screen, request: DeviceRequest, verdict: DeviceVerdict, name: string, task?: string): void {
  const { control, device } = screen;
  const drafts = device.outbox.drafts(request);
  const asksChange = verdict === "request-changes" || verdict === "send-back";
  const failed = request.work?.checks.some(({ outcome }) => ["failed", "timed-out", "interrupted"].includes(outcome));
  const needsNoWords = verdict === "approve" || verdict === "close" || (verdict === "accept" && !failed);
  const field: Field = { label: VERDICTS[verdict].words, rows: 3, optional: asksChange && drafts.length > 0 };
  ask<string>(control, {
    title: name,
    subject: subjectKey(request),
    text: [
      plainLine(request.plan.title),
      VERDICTS[verdict].effect,
      drafts.length > 0 && !task && TEXT.withComments(drafts.length),
    ]
      .filter(Boolean)
      .join(" "),
    fields: needsNoWords ? {} : { words: field },
    action: VERDICTS[verdict].name,
    destructive: verdict === "reject",
    async submit({ words }) {
      if (asksChange && words) device.outbox.keepDrafts(request, [...drafts, { text: words }]);
      await device.answer(request, { verdict, task, reason: asksChange ? undefined : words });
    },
  });
}
