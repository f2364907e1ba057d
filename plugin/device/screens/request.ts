// All that a request holds. An answer's signature covers it, so nothing of it is left out.
import type { DeviceComment, DeviceRequest, ShownWork } from "../../../hook-bridge/protocol/devices/notes";
import type { Plan, Task } from "../../../hook-bridge/protocol/plan/change";
import { planText } from "../../../hook-bridge/protocol/plan/plan-text";
import { CHECK_NAMES, FILE_STATUS_NAMES, WORDS } from "../../strings";
import { h } from "preact";
import { Diff } from "../../ui/diff";
import { mount } from "../../ui/mount";
import { banner, icon, iconButton, statusIcon } from "../../ui/elements";
import { flagWords } from "../../ui/flags";
import { drawInline, drawMarkdown } from "../../ui/markdown";
import { REASON_NAMES } from "../../ui/reasons";
import { drawText } from "../../ui/visible-text";
import { TEXT } from "../strings";
import { drawComment, group } from "./parts";

/** Starts a comment on a task or a file. Undefined where none can be sent. */
type Commenter = ((about: Omit<DeviceComment, "text">) => void) | undefined;

const FILE_ICONS = { added: "file-plus", modified: "file-pen", deleted: "file-minus" };
const CHECK_TONES: Partial<Record<string, string>> = { passed: "success", unrun: "warning", "out-of-date": "warning" };

export function drawRequest(parent: HTMLElement, request: DeviceRequest, comment: Commenter): void {
  const { reason, project, computerName, plan, earlier, thread, flags, work } = request;
  parent.createDiv({ cls: "pace-muted", text: [REASON_NAMES[reason], project, computerName].join(" · ") });
  drawInline(parent.createEl("h1"), plan.title);
  if (flags.length > 0) {
    const section = group(parent, TEXT.flags);
    for (const flag of flags) drawText(banner(section, "warning", "").createDiv(), flagWords(flag));
  }
  if (work) {
    drawResults(group(parent, TEXT.checks), work);
    const section = group(parent, TEXT.files);
    for (const file of work.files) drawFile(section.createDiv({ cls: "pace-device-row" }), file, comment);
    const text = work.files.length > 0 ? TEXT.codeElsewhere(computerName) : TEXT.noFiles;
    section.createEl("p", { cls: "pace-muted", text });
  }
  if (thread.length > 0) {
    const section = group(parent, TEXT.thread);
    for (const said of thread) drawComment(section.createDiv({ cls: "pace-device-row" }), said);
  }
  if (earlier) mount(group(parent, TEXT.whatChanged), h(Diff, { before: planText(earlier), after: planText(plan) }));
  // The tasks of a plan dialog have no IDs that the agent knows.
  drawPlan(parent, plan, reason !== "dialog", comment);
  drawLines(group(parent, TEXT.scope), plan.scope, TEXT.noScope);
  if (!work) drawLines(group(parent, TEXT.checks), plan.checks, TEXT.noChecks);
}

function drawPlan(parent: HTMLElement, { detail, tasks }: Plan, numbered: boolean, comment: Commenter): void {
  if (detail.trim() !== "") drawMarkdown(group(parent, TEXT.plan), detail);
  const section = group(parent, TEXT.tasks);
  for (const task of tasks)
    drawTask(section.createDiv({ cls: "pace-device-row" }), numbered ? task : { ...task, id: "" }, comment);
}

function drawTask(row: HTMLElement, { id, title, details, status, reason }: Task, comment: Commenter): void {
  statusIcon(row, status);
  const words = row.createDiv({ cls: "pace-device-words" });
  const line = words.createDiv();
  if (id) line.createSpan({ cls: "pace-muted", text: `${id} ` });
  drawInline(line, title);
  if (reason) drawText(words.createDiv({ cls: "pace-device-why", attr: { "data-tone": "warning" } }), reason);
  if (details.trim() !== "") drawMarkdown(words, details);
  if (comment)
    iconButton(row, "message-square-plus", WORDS.commentOn(id || title), () =>
      comment(id ? { task: id } : { quote: title }),
    );
}

function drawFile(
  row: HTMLElement,
  { path, status, added, removed }: ShownWork["files"][number],
  comment: Commenter,
): void {
  icon(row, FILE_ICONS[status], FILE_STATUS_NAMES[status]);
  drawText(row.createEl("code", { cls: "pace-device-words" }), path);
  const counts = row.createSpan({
    cls: "pace-counts",
    attr: { role: "img", "aria-label": TEXT.lines(added, removed) },
  });
  counts.createSpan({ text: `+${added}`, attr: { "data-tone": "success" } });
  counts.createSpan({ text: `−${removed}`, attr: { "data-tone": "error" } });
  if (comment) iconButton(row, "message-square-plus", WORDS.commentOn(path), () => comment({ file: path }));
}

function drawResults(section: HTMLElement, { checks }: ShownWork): void {
  if (checks.length === 0) section.createEl("p", { cls: "pace-muted", text: TEXT.noChecks });
  for (const { command, outcome } of checks) {
    const row = section.createDiv({ cls: "pace-device-row" });
    drawText(row.createEl("code", { cls: "pace-device-words" }), command);
    row.createSpan({
      cls: "pace-badge",
      text: CHECK_NAMES[outcome],
      attr: { "data-tone": CHECK_TONES[outcome] ?? "error" },
    });
  }
}

function drawLines(section: HTMLElement, lines: string[], otherwise: string): void {
  if (lines.length === 0) section.createEl("p", { cls: "pace-muted", text: otherwise });
  for (const line of lines) drawText(section.createEl("code", { cls: "pace-device-line" }), line);
}
