// What the two files say of a change outside its tasks and its detail. The person approves that too.
import { changeIdOf, isLegend, isPaceFence, isRule, textOf, type Section } from "../markdown/line-forms";
import { isBlank, type Line } from "../markdown/lines";
import { unformattedLine } from "../markdown/unformatted";
import { BLOCK_ID, fieldsOf } from "../plan/task-fields";
import { tasksIn } from "../plan/task-list";
import { withoutAfter } from "./after-field";

const TAG_OR_FIELD = /(?:^|\s)#[^\s#]+|[[(][\w-]+::[^[\]()]*[\])]/g;
const GIST = /^(?:$| ?[—–:：(（]| --? )/;

/** The prose in a change's group in task.md, and any other title that the implementation plan gives it. `index` is the text of its index line. */
export function notesOf(group: Section, detail: Section | undefined, index: string): string {
  const titles = new Set([otherHeading(group.title, detail), otherIndexTitle(group.title, index)]);
  const quoted = [...titles].map((title) => title && `> implementation_plan.md: ${title}`);
  return [...quoted, proseOf(group)].filter(Boolean).join("\n\n");
}

function proseOf({ body }: Section): string {
  const inTasks = new Set(tasksIn(body).flatMap((entry) => [entry.box.line, ...entry.body]));
  const lines = body.filter((line) => !inTasks.has(line) && isProseLine(line));
  return textOf(lines.filter((line, index) => line.fence ?? (!isBlank(line) || lines[index - 1]?.raw.trim() !== "")));
}

function isProseLine(line: Line): boolean {
  if (line.fence) return !isPaceFence(line);
  return isBlank(line) || (line.data.trim() !== "" && !isRule(line) && !isLegend(line));
}

function otherHeading(title: string, detail: Section | undefined): string {
  return detail && unformattedLine(detail.title) !== unformattedLine(title) ? detail.title : "";
}

/** An index line may go on after the title, with a gist, tags and fields. */
function otherIndexTitle(title: string, index: string): string {
  const bare = (text: string): string => fieldsOf(text.replace(TAG_OR_FIELD, "")).words.replace(/\s+/g, " ");
  const written = bare(changeIdOf(withoutAfter(index).replace(BLOCK_ID, ""))?.title ?? "");
  const [own, listed] = [unformattedLine(bare(withoutAfter(title))), unformattedLine(written)];
  return listed.startsWith(own) && GIST.test(listed.slice(own.length)) ? "" : written;
}
