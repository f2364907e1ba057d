// What a revised task keeps of the one that it replaces: its box, its reason and its schedule.
import { unformatted } from "../markdown/unformatted";
import { isBlockedOrSkipped, type Task } from "./change";
import { addsReason, isReasonLine, sameWork, wordsOfTitle } from "./meaning";
import { BLOCK_ID, fieldsOf, readTaskText, splitFilterTag } from "./task-fields";

const ORIGIN = /^Source: .*/;
const STEP_NUMBER = /^([-*+] )(?:[☐☑] )?(?:\(optional\) )?(?:\d{1,3}(?:\.\d{1,3}[a-z]?)+\.? )?/;

/** For each submitted task, the earlier one that it stands for. Its `id` is the one it was submitted under, if any. */
export function matchEarlier(submitted: Task[], earlier: Task[], filter?: string): Map<Task, Task> {
  const matches = new Map<Task, Task>();
  const left = new Set(earlier);
  const matchBy = (keyOf: (task: Task) => string): void => {
    const byKey = new Map<string, Task[]>();
    for (const task of left) byKey.set(keyOf(task), [...(byKey.get(keyOf(task)) ?? []), task]);
    byKey.delete("");
    for (const task of submitted) if (!matches.has(task)) match(task, byKey.get(keyOf(task))?.shift());
  };
  const match = (task: Task, found: Task | undefined): void => {
    if (found && left.delete(found)) matches.set(task, found);
  };
  const titleOf = ({ title }: Task): string => wordsOfTitle(readTaskText(title).title, filter);

  // Several tasks may share a title, so the closest likeness goes first.
  matchBy((task) => [titleOf(task), originOf(task), stepsOf(task)].join("\n"));
  matchBy(titleOf);
  matchBy(({ id }) => id);
  for (const withReason of [...left].filter(isBlockedOrSkipped)) {
    const task = submitted.find((each) => !matches.has(each) && addsReason(each, withReason, filter));
    if (task) match(task, withReason);
  }
  return matches;
}

/** A task that was done is open again if it asks for something else. Every other box stays. */
export function carryOver(submitted: Task, kept: Task, filter?: string): Task {
  const task = { ...submitted, title: withoutCopied(submitted.title, kept) };
  const schedule = new Set(fieldsOf(kept.title).schedule.values());
  const rescheduled = [...fieldsOf(task.title).schedule.values()].some((field) => !schedule.has(field));
  if (sameWork(task, kept, filter) && !rescheduled) return kept;

  const explained = addsReason(task, kept, filter);
  const retitled = !explained && wordsOfTitle(task.title, filter) !== wordsOfTitle(kept.title, filter);
  const reopened = kept.status === "x" && (retitled || stepsOf(task) !== stepsOf(kept));
  const reasons = kept.details.split("\n").filter((line) => isBlockedOrSkipped(kept) && isReasonLine(line));
  return {
    id: kept.id,
    title: explained ? kept.title : withSchedule(task.title, kept.title, filter),
    details: [task.details, ...reasons.filter((line) => !task.details.includes(line))].filter(Boolean).join("\n"),
    status: reopened || kept.status === " " ? task.status : kept.status,
    reason: kept.reason ?? task.reason,
    appended: reopened ? BLOCK_ID.exec(kept.appended ?? "")?.[0].trim() : kept.appended,
  };
}

/** A reason that was typed into a task's title or details stays the person's, though a revision has carried it over. */
export function withoutTypedReason(task: Task, submittedBefore: Task | undefined, filter?: string): Task {
  if (!submittedBefore || !isBlockedOrSkipped(task)) return task;
  const isOwn = (line: string): boolean => !isReasonLine(line) || submittedBefore.details.includes(line);
  const title = addsReason(submittedBefore, task, filter) ? submittedBefore.title : task.title;
  return { ...task, title, details: task.details.split("\n").filter(isOwn).join("\n") };
}

/** An agent that copies a line from task.md brings along what is on it beside the title. */
function withoutCopied(title: string, kept: Task): string {
  const read = readTaskText(title);
  const copied = (read.reason ?? kept.reason) === kept.reason && (kept.appended ?? "").includes(read.appended ?? "");
  return copied && (read.reason ?? read.appended) !== undefined ? read.title : title;
}

function withSchedule(title: string, earlier: string, filter?: string): string {
  const [fields, { words, schedule }] = [fieldsOf(title), fieldsOf(earlier)];
  const tag = splitFilterTag(fields.words, filter).tag ? undefined : splitFilterTag(words, filter).tag;
  const missing = [...schedule].filter(([kind]) => !fields.schedule.has(kind)).map(([, field]) => field);
  return [title, tag, ...missing].filter(Boolean).join(" ");
}

/** The group that an imported task came from. */
function originOf({ details }: Task): string {
  return ORIGIN.exec(details)?.[0].replace(/[\d.]+/g, "") ?? "";
}

/** The details without the numbers and ticks of the file that they were imported from. */
function stepsOf({ details }: Task): string {
  return unformatted(details.replace(ORIGIN, ""), (line) => line.replace(STEP_NUMBER, "$1"));
}
