import { isOpen, type ArtifactName, type Fault } from "./change";
import { headingOf, sectionsOf } from "./line-forms";
import { scanLive, type Line, type Scan } from "./lines";
import { indexLinesIn } from "./plan-file";
import { tasksIn } from "./task-file";

/** The faults that one artifact shows by itself. */
export function faultsIn(file: ArtifactName, text: string): Fault[] {
  if (file === "spec.md") return [];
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
  const faults: Fault[] = [...outlineFaults(file, text, live), ...repeatedIds(file, sections.map(headingEntry))];
  const seen = new Set<string>();
  const inChanges = new Set<Line>();

  for (const { id: change, heading, body } of sections) {
    const entries = tasksIn(body);
    if (entries.length === 0) {
      faults.push({ file, line: heading.number, change, message: `${change} has no task. Add "- [ ] T-NNN title".` });
    }
    for (const { task, box } of entries) {
      const at = { file, line: box.line.number, change };
      if (task.id === "") faults.push({ ...at, message: "This task has no ID. Start it with an unused T-NNN." });
      else if (seen.has(task.id)) faults.push({ ...at, message: `${task.id} is used twice. Give one an unused ID.` });
      if (box.character.trim() !== "" && box.status === " ") {
        faults.push({ ...at, message: `[${box.character}] counts as not started. Use [ ], [/], [x], [!] or [-].` });
      }
      seen.add(task.id);
      inChanges.add(box.line);
    }
  }
  const stray = tasksIn(live.lines).find(({ task, box }) => task.id !== "" && !inChanges.has(box.line));
  if (stray) {
    const message = `${stray.task.id} belongs to no change. Put it under a "### CHG-YYYYMMDD-NN: title" heading.`;
    faults.push({ file, line: stray.box.line.number, message });
  }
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
    ...repeatedIds(file, sections.map(headingEntry)),
    ...repeatedIds(
      file,
      index.map(({ id, box }) => ({ id, line: box.line })),
    ),
  ];
  for (const { id, box } of index.filter((line) => isOpen(line.box))) {
    const at = { file, line: box.line.number, change: id };
    if (!described.has(id)) faults.push({ ...at, message: `${id} has no detail section. Add "### ${id} title".` });
    else if (changes?.has(id) === false) {
      faults.push({ ...at, message: `${id} has no tasks in task.md. Add them, or set its box to [-].` });
    }
  }
  const table = live.lines.find(({ data }) => /^\|\s*(?:CHG|HOTFIX)-\d{8}/.test(data));
  if (table && indexLinesIn(live.lines).length === 0) {
    const message = 'A table is not read as the index. Write each change as "- [ ] ID title #change".';
    faults.push({ file, line: table.number, message });
  }
  return faults;
}

function outlineFaults(file: ArtifactName, text: string, { lines, archive, unclosed }: Scan): Fault[] {
  if (unclosed) {
    const message = `This ${unclosed.what} is never closed, and hides the rest of the file. Close it.`;
    return [{ file, line: unclosed.line, message, blocking: true }];
  }
  const conflict = lines.find(({ data }) => data.startsWith("<<<<<<< "));
  if (conflict) {
    return [
      { file, line: conflict.number, message: "A merge conflict starts here. Keep one side, and remove its marks." },
    ];
  }
  if (!archive) {
    if (text.trim() === "") return [];
    const lookAlike = lines.find((line) => headingOf(line)?.text.toUpperCase() === "ARCHIVE");
    const cure = lookAlike ? "Replace this heading with" : "Above what is finished, or at the end, add";
    const message = `There is no ARCHIVE line, so all of the file counts as live. ${cure} "<!-- ARCHIVE -->".`;
    return [{ file, line: (lookAlike ?? lines.at(-1))?.number, message }];
  }
  const rest = text.slice(archive.next);
  const second = /^[ \t]*<!--\s?ARCHIVE/im.test(rest) ? scanLive(rest).archive : undefined;
  const message = `A second ARCHIVE line. Only the one on line ${archive.number} counts; remove the wrong one.`;
  return second ? [{ file, line: archive.number + second.number, message }] : [];
}

function headingEntry({ id, heading }: { id: string; heading: Line }): { id: string; line: Line } {
  return { id, line: heading };
}

function repeatedIds(file: ArtifactName, entries: { id: string; line: Line }[]): Fault[] {
  const seen = new Set<string>();
  return entries
    .filter(({ id }) => seen.size === seen.add(id).size)
    .map(({ id, line }) => {
      const message = `${id} appears twice. Remove one, or give it an unused ID.`;
      return { file, line: line.number, change: id, blocking: true, message };
    });
}
