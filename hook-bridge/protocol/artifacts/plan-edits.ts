// Edits of implementation_plan.md. Each takes the file's text and returns the new text.
import type { TaskStatus } from "../markdown/box-status";
import { changeIdOf, endOf, headingOf, sectionsOf } from "../markdown/line-forms";
import { isBlank, type Scan } from "../markdown/lines";
import { applySplices, insertBlock, insertLines, type Splice } from "../markdown/splice";
import { taskRange, type Plan } from "../plan/change";
import { paceFences } from "../plan/plan-text";
import { BLOCK_ID } from "../plan/task-fields";
import { afterIn, withoutAfter } from "./after-field";
import { indexLinesIn, wrappedLines, wrappedText, type IndexLine } from "./plan-file";
import { addSection, archiveSection, editable, restoreSection, sectionNamed, setBox } from "./section-edits";

const FILE = "implementation_plan.md";

/** Writes a change's detail section and index line, in place of those that it has. */
export function writePlan(text: string, id: string, plan: Plan): string {
  const live = editable(FILE, text);
  const section = sectionNamed(live, id);
  const block = `${[`### ${named(id, plan)}`, plan.detail, ...paceFences(plan)].filter(Boolean).join("\n\n")}\n`;
  const described = applySplices(
    text,
    section ? [{ start: section.heading.start, end: endOf(section), text: block }] : addSection(text, live, block),
  );
  const after = editable(FILE, described);
  const line = indexLineNamed(after, id);
  const written = applySplices(
    described,
    line ? restate(line, plan, section?.title) : addIndexLine(described, after, id, plan, " "),
  );
  // A title stands on the same line, and has no say in the order.
  return setAfter(written, id, plan, afterIn(wrappedText(line, after.lines)));
}

/** Makes a change come after another, or after none. */
export function setAfter(text: string, id: string, plan: Plan, predecessor: string | undefined): string {
  const live = editable(FILE, text);
  const index = indexLineNamed(live, id);
  if (afterIn(wrappedText(index, live.lines)) === predecessor) return text;
  if (!index) return setAfter(setIndex(text, id, plan, " "), id, plan, predecessor);

  const { start } = index.box.line;
  const { end } = wrappedLines(index, live.lines).at(-1) ?? index.box.line;
  const bare = withoutAfter(text.slice(start, end)).trimEnd();
  const at = BLOCK_ID.exec(bare)?.index ?? bare.length;
  const field = predecessor === undefined ? "" : ` [after:: ${predecessor}]`;
  return applySplices(text, [{ start, end, text: bare.slice(0, at) + field + bare.slice(at), verbatim: true }]);
}

/** A change typed without an index line gets one, with a heading for it to point at. */
export function setIndex(text: string, id: string, plan: Plan, status: TaskStatus): string {
  const live = editable(FILE, text);
  const line = indexLineNamed(live, id);
  if (line) return applySplices(text, [setBox(line.box, status)]);
  if (sectionNamed(live, id)) return applySplices(text, addIndexLine(text, live, id, plan, status));
  return setIndex(applySplices(text, addSection(text, live, `### ${named(id, plan)}\n`)), id, plan, status);
}

/** Brings the task range on a change's index line up to date. */
export function restateTasks(text: string, id: string, plan: Plan): string {
  const line = indexLineNamed(editable(FILE, text), id);
  return line ? applySplices(text, restate(line, plan, undefined)) : text;
}

/** The index line stays above the ARCHIVE line, as PACEflow keeps it. */
export function archivePlan(text: string, id: string, plan: Plan, status: "x" | "-"): string {
  return archiveSection(FILE, setIndex(text, id, plan, status), id);
}

export function restorePlan(text: string, id: string, plan: Plan): string {
  return setIndex(restoreSection(FILE, text, id), id, plan, "/");
}

function indexLineNamed(live: Scan, id: string): IndexLine | undefined {
  return indexLinesIn(live.lines).find((line) => line.id === id);
}

/** A dash or a colon that starts the title would be read as what parts it from the ID. */
function named(id: string, { title }: Plan): string {
  return changeIdOf(`${id} ${title}`)?.title === title ? `${id} ${title}` : `${id}: ${title}`;
}

function tasksField(plan: Plan): string {
  return `[tasks:: ${taskRange(plan.tasks.map(({ id }) => id))}]`;
}

/** Brings the title and the task range up to date, and keeps a gist or tags that a person added. */
function restate({ id, box: { line } }: IndexLine, plan: Plan, oldTitle: string | undefined): Splice[] {
  const afterId = line.raw.toUpperCase().indexOf(id) + id.length;
  const rest = line.raw.slice(afterId).replace(/\[tasks::[^[\]]*\](?!.*\[tasks::)/, tasksField(plan));
  return [
    { start: line.start + afterId, end: line.end, text: oldTitle ? rest.replace(oldTitle, () => plan.title) : rest },
  ];
}

function addIndexLine(text: string, live: Scan, id: string, plan: Plan, status: TaskStatus): Splice[] {
  const written = `- [${status}] ${named(id, plan)} #change ${tasksField(plan)}\n`;
  const [newest] = indexLinesIn(live.lines);
  if (newest) return [insertLines(text, newest.box.line.start, written)];

  // An empty index is the first of the two sections that come before the details.
  const details = sectionsOf(live.lines)[0]?.heading.start ?? text.length;
  const above = live.lines.filter(({ start }) => start < details);
  const [first, second] = above.filter((line) => headingOf(line)?.level === 2);
  if (!first || !second) return insertBlock(text, details, written);
  const last = above.findLast((line) => line.start < second.start && !isBlank(line) && line.raw.trim() !== "---");
  return insertBlock(text, (last ?? first).next, written);
}
