// Decides whether a plan still says what the person approved.
import { withTemplateTags } from "../markdown/runnable";
import { unformatted, unformattedLine } from "../markdown/unformatted";
import { isBlockedOrSkipped, type Change, type Plan, type Task } from "./change";
import { fieldsOf, splitBlockId, splitFilterTag } from "./task-fields";

const REASON_LINE =
  /^(?:(?:[-*+•]|\d{1,9}[.)])\s+)?(?:\*\*|__)?(?:reason|blocked|skipped|原因|阻塞|跳过)[^:：]{0,12}[:：]/i;
const REASON_SUFFIX = /[(（—–:：]|--? /g;
/** What may stand between a title and its reason is short: a schedule. */
const LONGEST_SCHEDULE = 300;
const LIST_ITEM = /^(?:[-*+•]|\d{1,9}[.)])\s+(?:\[.\]\s+)?/;

/** Ticks, format, the order and schedule of tasks, and a skip or block reason are not meaning. */
export function samePlan(approved: Plan, present: Plan & Pick<Change, "filterTag">): boolean {
  return (
    (approved.title === present.title || unformattedLine(approved.title) === unformattedLine(present.title)) &&
    sameList(approved.scope, present.scope) &&
    sameList(approved.checks, present.checks) &&
    sameProse(approved.detail, present.detail, present.filterTag) &&
    sameTasks(approved.tasks, present.tasks, present.filterTag)
  );
}

export function sameList(one: string[], other: string[]): boolean {
  return (
    one.length === other.length &&
    one.every((item, index) => withTemplateTags(item) === withTemplateTags(other[index] ?? ""))
  );
}

/** In any order. A task that was approved without an ID may have got one. */
function sameTasks(approved: Task[], present: Task[], filter?: string): boolean {
  const byId = new Map(approved.map(({ id }): [string, Task[]] => [id, []]));
  for (const task of present) (byId.get(task.id) ?? byId.get(""))?.push(task);
  return (
    approved.length === present.length &&
    approved.every((task) => {
      const other = byId.get(task.id)?.shift();
      return other !== undefined && sameWork(task, other, filter);
    })
  );
}

/** Whether two tasks ask for the same thing, whatever their IDs. */
export function sameWork(approved: Task, present: Task, filter?: string): boolean {
  if (approved.title === present.title && approved.details === present.details) return true;
  const explained = addsReason(approved, present, filter) || addsReason(present, approved, filter);
  const withReason = isBlockedOrSkipped(approved) || isBlockedOrSkipped(present);
  // A formatter may wrap the end of a title onto the next line.
  const wordsOf = ({ title, details }: Task): string => {
    const steps = unformatted(details, (line) =>
      withReason && isReasonLine(line) ? "" : withoutFields(line, approved.details, filter),
    );
    return `${explained ? "" : wordsOfTitle(title, filter)} ${steps}`.trim();
  };
  return wordsOf(approved) === wordsOf(present);
}

export function sameProse(approved: string, present: string, filter?: string): boolean {
  const wordsOf = (text: string): string => unformatted(text, (line) => withoutFields(line, approved, filter));
  return approved === present || wordsOf(approved) === wordsOf(present);
}

export function wordsOfTitle(title: string, filter?: string): string {
  const { words, ended } = fieldsOf(title);
  // Reading a task's line takes off the date that Tasks wrote. One that is still here was submitted.
  return unformattedLine([splitFilterTag(words, filter).rest, ...ended].join(" "));
}

/** PACEflow's users write the reason after the title, in brackets or after a dash. */
export function addsReason(plain: Task, withReason: Task, filter?: string): boolean {
  if (!isBlockedOrSkipped(withReason)) return false;
  const [short, long] = [wordsOfTitle(plain.title, filter), wordsOfTitle(withReason.title, filter)];
  if (!long.startsWith(short)) return false;
  const rest = long.slice(short.length, short.length + LONGEST_SCHEDULE);
  return [...rest.matchAll(REASON_SUFFIX)].some(({ index }) => wordsOfTitle(rest.slice(0, index), filter) === "");
}

export function isReasonLine(line: string): boolean {
  return REASON_LINE.test(line.trim());
}

/** What looks like a block ID may be a word, so one that was approved has to stay. */
function withoutFields(line: string, approved: string, filter?: string): string {
  const { blockId, rest } = splitBlockId(line);
  const [bullet] = LIST_ITEM.exec(rest) ?? [];
  const words = bullet ? bullet + splitFilterTag(fieldsOf(rest.slice(bullet.length)).words, filter).rest : rest;
  return `${words} ${approved.includes(blockId) ? blockId : ""}`.trim();
}
