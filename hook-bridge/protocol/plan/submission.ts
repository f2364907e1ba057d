import { endOfFrontMatter } from "../markdown/front-matter";
import { headingOf, isPaceFence, scopeAndChecks, textOf } from "../markdown/line-forms";
import { scanAll, scanFences } from "../markdown/lines";
import { refusal } from "../refusal";
import {
  PLAN_NEEDS_TASK,
  PLAN_NEEDS_TITLE,
  PLAN_TOO_LARGE,
  TASK_NEEDS_TEXT,
  UNCLOSED_IN_PLAN,
} from "../refusals/plans";
import { isBlockedOrSkipped } from "./change";
import type { Draft, DraftTask } from "./draft";
import { reasonIn } from "./task-fields";
import { splitTaskId, tasksIn, type TaskEntry } from "./task-list";

export const PLAN_LIMIT_BYTES = 1024 * 1024;

export function requirePlanSize(bytes: number, name: string): void {
  if (bytes > PLAN_LIMIT_BYTES) throw refusal(PLAN_TOO_LARGE, { name });
}

/** Reads a plan as it is given to `pace new`. A hotfix needs only a title, which is then its one task too. */
export function readSubmission(markdown: string, { hotfix }: { hotfix: boolean }): Draft {
  const { lines: all, unclosed } = scanAll(markdown);
  if (unclosed) throw refusal(UNCLOSED_IN_PLAN, { what: unclosed.what, line: unclosed.line });

  // A comment cannot hold a task, but within a line it is kept, so that the person sees all that was submitted.
  const lines = all.map((line) => (line.data.trim() === "" ? line : { ...line, data: line.raw }));
  const properties = endOfFrontMatter(markdown);
  const rest = lines.filter((line) => line.start >= properties && !isPaceFence(line));
  const entries = tasksIn(rest);
  const taken = new Set(entries.flatMap(({ box, body }) => [box.line, ...body]));
  const free = rest.filter((line) => !taken.has(line));
  const titleLine = free.find(headingOf) ?? (hotfix ? free.find(({ data }) => data.trim() !== "") : undefined);
  const title = titleLine && (headingOf(titleLine)?.text ?? titleLine.data.trim());
  if (!title) throw refusal(PLAN_NEEDS_TITLE);

  const tasks = entries.map(submittedTask);
  if (tasks.length === 0 && !hotfix) throw refusal(PLAN_NEEDS_TASK);
  if (entries.some(({ box }) => splitTaskId(box.text).rest === "")) throw refusal(TASK_NEEDS_TEXT);
  return {
    title,
    prose: withoutGaps(textOf(free.filter((line) => line !== titleLine))),
    tasks: tasks.length > 0 ? tasks : [{ title, details: "", status: " " }],
    ...scopeAndChecks(all),
  };
}

/** All that follows the box is the title, but for the reason of a task that is submitted as blocked or skipped. */
function submittedTask({ task: { details, status }, box: { text } }: TaskEntry): DraftTask {
  const found = isBlockedOrSkipped({ status }) ? reasonIn(text) : undefined;
  if (!found) return { title: text, details, status };
  return { title: text.slice(0, found.start) + text.slice(found.end), details, status, reason: found.reason };
}

/** Taking the tasks out leaves runs of blank lines. */
function withoutGaps(prose: string): string {
  const { lines } = scanFences(prose);
  return textOf(lines.filter((line, index) => line.fence ?? (line.raw !== "" || lines[index - 1]?.raw !== "")));
}
