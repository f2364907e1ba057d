// Edits of task.md. Each takes the file's text and returns the new text.
import type { TaskStatus } from "../markdown/box-status";
import { endOf, isPaceFence, type Section } from "../markdown/line-forms";
import type { Line } from "../markdown/lines";
import { applySplices, insertBlock, insertLines, removeBlock, type Splice } from "../markdown/splice";
import { isOpen, taskId, type Plan, type Task } from "../plan/change";
import { fieldsOf, protectTitle, reasonIn, splitBlockId, writtenReason } from "../plan/task-fields";
import { tasksIn, type TaskEntry } from "../plan/task-list";
import { refusal } from "../refusal";
import { ARCHIVED_MEANWHILE } from "../refusals/plans";
import { addSection, archiveSection, editable, sectionNamed, setBox } from "./section-edits";

const FILE = "task.md";

export function addTaskGroup(text: string, id: string, plan: Plan): string {
  const block = `### ${id}: ${plan.title}\n\n${plan.tasks.map(taskLines).join("")}`;
  return applySplices(text, addSection(text, editable(FILE, text), block));
}

/** Rewrites the title and the tasks that differ. Whatever else a person wrote in the group stays where it is. */
export function reviseTaskGroup(text: string, id: string, plan: Plan): string {
  const group = groupNamed(text, id);
  const entries = tasksIn(group.body);
  const byId = new Map(entries.map((entry) => [entry.task.id, entry]));
  const written = plan.tasks.map((task): Omit<Splice, "start" | "end"> => {
    const old = byId.get(task.id);
    const same = old && taskLines(old.task) === taskLines(task);
    const source = same ? text.slice(old.box.line.start, endOfEntry(old)) : "";
    return /[\r\n]$/.test(source) ? { text: source, verbatim: true } : { text: taskLines(task) };
  });

  // The new tasks take the old ones' places in order, and the last place takes all that are left.
  const splices = entries.flatMap((entry, index): Splice[] => {
    const [start, end] = [entry.box.line.start, endOfEntry(entry)];
    const here = written.slice(index, index === entries.length - 1 ? undefined : index + 1);
    return [...here.map((task) => ({ ...task, start, end: start })), { start, end, text: "" }];
  });
  if (entries.length === 0) splices.push(...insertBlock(text, endOf(group), plan.tasks.map(taskLines).join("")));

  const inTasks = new Set(entries.flatMap(({ body }) => body));
  const fences = group.body.filter((line) => isPaceFence(line) && !inTasks.has(line));
  splices.push(...fences.map(({ start, next }) => ({ start, end: next, text: "" })));
  if (group.title !== plan.title) {
    const hashes = group.heading.raw.trimStart().split(/\s/, 1).join("");
    splices.push({ start: group.heading.start, end: group.heading.end, text: `${hashes} ${id}: ${plan.title}` });
  }
  return applySplices(text, splices);
}

/** Sets the boxes of the tasks that `pick` chooses. Each keeps its reason, unless `reasonOf` gives another. */
export function setTasks(
  text: string,
  id: string,
  pick: (task: Task) => boolean,
  status: TaskStatus,
  reasonOf = (task: Task): string | undefined => task.reason,
): string {
  const entries = tasksIn(groupNamed(text, id).body).filter(({ task }) => pick(task));
  return applySplices(
    text,
    entries.flatMap(({ box, task }) => [
      setBox(box, status),
      ...(reasonOf(task) === task.reason ? [] : [setReason(box.line, reasonOf(task))]),
    ]),
  );
}

/** Gives each task that was typed without an ID the next one, from `firstNumber` on. */
export function numberTasks(text: string, id: string, firstNumber: number): string {
  const bare = tasksIn(groupNamed(text, id).body).filter(({ task }) => task.id === "");
  return applySplices(
    text,
    bare.map(({ box }, index) => {
      const start = box.at + box.character.length + 1;
      return { start, end: start, text: ` ${taskId(firstNumber + index)}${/\S/.test(text.charAt(start)) ? " " : ""}` };
    }),
  );
}

export function setMarker(text: string, id: string, marker: "APPROVED" | "VERIFIED", present: boolean): string {
  const { heading, body } = groupNamed(text, id);
  const lines = body.filter((line) => line.marker === marker);
  if (!present) {
    return applySplices(
      text,
      lines.map(({ start, next }) => removeBlock(text, start, next)),
    );
  }
  if (lines.length > 0) return text;
  const other = body.find((line) => line.marker);
  const written = `<!-- ${marker} -->\n`;
  return applySplices(
    text,
    other ? [insertLines(text, other.next, written)] : insertBlock(text, heading.next, written),
  );
}

/** Dataview ignores the ARCHIVE line, so tasks that are still open are marked as skipped. */
export function archiveTaskGroup(text: string, id: string): string {
  if (!sectionNamed(editable(FILE, text), id)) return text;
  const open = tasksIn(groupNamed(text, id).body).filter(({ task }) => isOpen(task));
  const skipped = applySplices(
    text,
    open.map(({ box }) => setBox(box, "-")),
  );
  return archiveSection(FILE, skipped, id);
}

function groupNamed(text: string, id: string): Section {
  const group = sectionNamed(editable(FILE, text), id);
  if (!group) throw refusal(ARCHIVED_MEANWHILE, { id, file: FILE });
  return group;
}

function endOfEntry({ box, body }: TaskEntry): number {
  return endOf({ heading: box.line, body });
}

function taskLines({ id, title, details, status, reason, appended }: Task): string {
  const line = [`- [${status}]`, id, protectTitle(title), appended].filter(Boolean).join(" ");
  const at = endOfWords(line);
  const body = details === "" ? "" : `${details.replace(/^(?=.)/gm, "  ")}\n`;
  return `${line.slice(0, at)}${reasonField(reason)}${line.slice(at)}\n${body}`;
}

function setReason(line: Line, reason: string | undefined): Splice {
  const { start = endOfWords(line.data), end = start } = reasonIn(line.data) ?? {};
  return { start: line.start + start, end: line.start + end, text: reasonField(reason) };
}

/** The fields of Tasks, and links to a block ID, work only while they end their line. */
function endOfWords(line: string): number {
  return fieldsOf(splitBlockId(line.trimEnd()).rest).start;
}

function reasonField(reason: string | undefined): string {
  return reason ? ` [reason:: ${writtenReason(reason)}]` : "";
}
