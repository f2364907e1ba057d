import { headingOf, sectionsOf } from "../markdown/line-forms";
import { scanLive, type Line, type Scan } from "../markdown/lines";
import { isOpen, type ArtifactName, type Fault } from "../plan/change";
import { tasksIn } from "../plan/task-list";
import { stated, type Sentence, type Stated } from "../refusal";
import * as FAULTS from "../refusals/faults";
import { indexLinesIn } from "./plan-file";
import { ruleFaults } from "./rule-fences";
import { mistypedHeadings, reusedIds } from "./unread-plans";

export function faultAt<Values extends [object?]>(
  place: Omit<Fault, keyof Stated>,
  sentence: Sentence<Values>,
  ...values: NoInfer<Values>
): Fault {
  return { ...place, ...stated(sentence, ...values) };
}

/** The faults that one artifact shows by itself. */
export function faultsIn(file: ArtifactName, text: string): Fault[] {
  if (file === "spec.md") return ruleFaults(text);
  const live = scanLive(text);
  if (file === "task.md") return taskFaults(text, live);
  return file === "implementation_plan.md" ? planFaults(text, live) : outlineFaults(file, text, live);
}

/** The file that a sync tool made this copy of: Dropbox, Nextcloud, Obsidian Sync, Syncthing, Drive, iCloud, OneDrive. */
export function conflictOriginal(name: string): string | undefined {
  const copy =
    /^(implementation_plan|[a-z]+(?:-\d{8}-\d+)?)(?:[ ._(-].*(?:conflict|冲突).*| ?\(\d+\)| \d+|-(?:DESKTOP|LAPTOP)-[\w-]+|-.*MacBook.*)(\.\w+)$/i;
  const [, stem, extension] = copy.exec(name) ?? [];
  return stem && stem + extension;
}

export function taskFaults(text: string, live: Scan): Fault[] {
  const file = "task.md";
  const sections = sectionsOf(live.lines);
  const faults = [...outlineFaults(file, text, live), ...headingFaults(file, text, live)];
  const seen = new Set<string>();
  const inChanges = new Set<Line>();

  for (const { id: change, heading, body } of sections) {
    const entries = tasksIn(body);
    if (entries.length === 0)
      faults.push(faultAt({ file, line: heading.number, change }, FAULTS.NO_TASK, { id: change }));
    for (const { task, box } of entries) {
      const at = { file, line: box.line.number, change };
      if (task.id === "") faults.push(faultAt(at, FAULTS.NO_TASK_ID));
      else if (seen.has(task.id)) faults.push(faultAt(at, FAULTS.REPEATED_TASK, { id: task.id }));
      if (box.character.trim() !== "" && box.status === " ")
        faults.push(faultAt(at, FAULTS.UNKNOWN_BOX, { box: box.character }));
      seen.add(task.id);
      inChanges.add(box.line);
    }
  }
  const stray = tasksIn(live.lines).find(({ task, box }) => task.id !== "" && !inChanges.has(box.line));
  if (stray) faults.push(faultAt({ file, line: stray.box.line.number }, FAULTS.STRAY_TASK, { id: stray.task.id }));
  return faults;
}

/** `changes` is the set of task.md's live changes, where that file is at hand. */
export function planFaults(text: string, live: Scan, changes?: Set<string>): Fault[] {
  const file = "implementation_plan.md";
  const sections = sectionsOf(live.lines);
  const described = new Set(sections.map(({ id }) => id));
  const index = indexLinesIn(live.lines).filter(({ id, box }) => isOpen(box) || described.has(id));
  const faults = [
    ...outlineFaults(file, text, live),
    ...headingFaults(file, text, live),
    ...repeatedIds(
      file,
      index.map(({ id, box }) => ({ id, line: box.line })),
    ),
  ];
  for (const { id, box } of index.filter((line) => isOpen(line.box))) {
    const at = { file, line: box.line.number, change: id };
    if (!described.has(id)) faults.push(faultAt(at, FAULTS.NO_DETAIL, { id }));
    else if (changes?.has(id) === false) faults.push(faultAt(at, FAULTS.NOT_IN_TASKS, { id }));
  }
  const indexed = new Set(index.map(({ id }) => id));
  for (const { id, heading } of sections.filter(({ id }) => changes?.has(id) === false && !indexed.has(id)))
    faults.push(faultAt({ file, line: heading.number, change: id }, FAULTS.ONLY_IN_PLAN, { id }));
  const table = live.lines.find(({ data }) => /^\|\s*(?:CHG|HOTFIX)-\d{8}/.test(data));
  if (table && indexLinesIn(live.lines).length === 0)
    faults.push(faultAt({ file, line: table.number }, FAULTS.TABLE_INDEX));
  return faults;
}

function outlineFaults(file: ArtifactName, text: string, { lines, archive, unclosed }: Scan): Fault[] {
  if (unclosed) {
    const sentence = unclosed.what === "comment" ? FAULTS.COMMENT_HIDES_REST : FAULTS.FENCE_HIDES_REST;
    return [faultAt({ file, line: unclosed.line, blocking: true }, sentence)];
  }
  const conflict = lines.find(({ data }) => data.startsWith("<<<<<<< "));
  if (conflict) return [faultAt({ file, line: conflict.number }, FAULTS.MERGE_CONFLICT)];
  if (!archive) {
    if (text.trim() === "") return [];
    const lookAlike = lines.find((line) => headingOf(line)?.text.toUpperCase() === "ARCHIVE");
    return [
      faultAt(
        { file, line: (lookAlike ?? lines.at(-1))?.number },
        lookAlike ? FAULTS.ARCHIVE_HEADING : FAULTS.NO_ARCHIVE,
      ),
    ];
  }
  const rest = text.slice(archive.next);
  const second = /^[ \t]*<!--\s?ARCHIVE/im.test(rest) ? scanLive(rest).archive : undefined;
  if (!second) return [];
  return [faultAt({ file, line: archive.number + second.number }, FAULTS.SECOND_ARCHIVE, { line: archive.number })];
}

function headingFaults(file: ArtifactName, text: string, live: Scan): Fault[] {
  const sections = sectionsOf(live.lines);
  const above = (line: Line): string | undefined => sections.find(({ body }) => body.includes(line))?.id;
  return [
    ...repeatedIds(
      file,
      sections.map(({ id, heading }) => ({ id, line: heading })),
    ),
    ...reusedIds(text, live).map(({ id, heading }) =>
      faultAt({ file, line: heading.number, change: id, blocking: true }, FAULTS.CLOSED_ID, { id }),
    ),
    ...mistypedHeadings(live).map((line) =>
      faultAt({ file, line: line.number }, FAULTS.MISTYPED_HEADING, { id: above(line) ?? "" }),
    ),
  ];
}

function repeatedIds(file: ArtifactName, entries: { id: string; line: Line }[]): Fault[] {
  const seen = new Set<string>();
  const faults: Fault[] = [];
  for (const { id, line } of entries) {
    if (seen.has(id))
      faults.push(faultAt({ file, line: line.number, change: id, blocking: true }, FAULTS.REPEATED_CHANGE, { id }));
    seen.add(id);
  }
  return faults;
}
