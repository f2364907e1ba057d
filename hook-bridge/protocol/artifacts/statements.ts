// What a change says, line by line and place by place, without what PACE, formatters and task plugins put around it.
import { changeIdOf, isPaceFence } from "../markdown/line-forms";
import { scanFences, scanLive, type Line } from "../markdown/lines";
import { unformattedLine } from "../markdown/unformatted";
import type { Plan } from "../plan/change";
import { wordsOfTitle } from "../plan/meaning";
import { paceFences, taskText } from "../plan/plan-text";
import { readTaskText } from "../plan/task-fields";
import { splitTaskId, tasksIn } from "../plan/task-list";
import type { PlanFiles } from "./revision";
import { sectionNamed } from "./section-edits";

const LINE_START = /^(?:#+|[-*+•]|\d{1,9}[.)])\s+(?:\[.?\](?:\s+|$))?/;
/** Nothing, a rule, or the row under a table's head. */
const ONLY_FORMAT = /^[-*_=|:>\s]*$/;

/** A line has one, and a second if it gives a reason. */
export interface Statement {
  words: string;
  line: Line;
  /** A task's ID, which may be empty, or the name of another part of the plan. */
  place: string;
  isInTask: boolean;
  /** The line as it is quoted. One under a task is led by that task's ID. */
  quoted: string;
}

export function statementsInPlan(plan: Plan): Statement[] {
  const lines = (text: string): Line[] => scanFences(text).lines;
  return [
    ...inPart("title", lines(`# ${plan.title}`)),
    ...inPart("detail", lines(plan.detail)),
    ...plan.tasks.flatMap((task) => inTask(task.id, lines(taskText(task)))),
    ...inPart("detail", paceFences(plan).flatMap(lines)),
  ];
}

export function statementsInFiles(id: string, files: PlanFiles): Statement[] {
  const [group, detail] = [files.tasks, files.plan].map((text) => sectionNamed(scanLive(text), id));
  const tasks = tasksIn(group?.body ?? []).map(({ task, box, body }) => ({ id: task.id, lines: [box.line, ...body] }));
  const inTasks = new Set(tasks.flatMap(({ lines }) => lines));
  const titles = inPart(
    "title",
    [group, detail].flatMap((section) => section?.heading ?? []),
  );
  return [
    ...titles.filter(({ words }, index) => titles.findIndex((title) => title.words === words) === index),
    ...tasks.flatMap((task) => inTask(task.id, task.lines)),
    ...inPart("notes", group?.body.filter((line) => !inTasks.has(line)) ?? []),
    ...inPart("detail", detail?.body ?? []),
  ];
}

/** Scope and checks are one place each, wherever their fences stand. */
function inPart(part: string, lines: Line[]): Statement[] {
  return lines.flatMap((line) => {
    const place = line.fence && isPaceFence(line) ? line.fence.language : part;
    return wordsOn(line).map((words) => ({ words, line, place, isInTask: false, quoted: line.raw }));
  });
}

function inTask(id: string, lines: Line[]): Statement[] {
  return inPart(id, lines).map((statement) => {
    const { place, line } = statement;
    if (place !== id) return statement;
    return { ...statement, isInTask: true, quoted: id && line !== lines[0] ? `${id}:${line.raw}` : line.raw };
  });
}

function wordsOn(line: Line): string[] {
  const { raw, fence, marker } = line;
  if (marker || line === fence?.opener || line === fence?.closer || raw.trim() === "") return [];
  if (fence) {
    const indent = isPaceFence(line) ? Infinity : fence.indent;
    return [`${fence.language} ${raw.slice(Math.min(indent, raw.search(/\S/))).trimEnd()}`];
  }
  const text = unformattedLine(raw.trim().replace(LINE_START, ""));
  const { title, reason = "" } = readTaskText(splitTaskId(changeIdOf(text)?.title ?? text).rest);
  return [wordsOfTitle(title), reason].filter((words) => !ONLY_FORMAT.test(words));
}
