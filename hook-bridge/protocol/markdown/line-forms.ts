// The few line forms that the artifacts' grammar is made of.
import { TASK_STATUSES, type TaskStatus } from "./box-status";
import { isBlank, type Line } from "./lines";
import { withTemplateTags } from "./runnable";
import { commandsOf, entryOf, withoutBackticks } from "./script-lines";

export interface Heading {
  level: number;
  text: string;
}

export interface Box {
  line: Line;
  /** What stands between the brackets, and where in the file. */
  character: string;
  at: number;
  status: TaskStatus;
  text: string;
}

/** A change's heading and the lines under it. */
export interface Section {
  id: string;
  title: string;
  heading: Line;
  body: Line[];
}

const BOX = /^(\s*(?:[-*+•]|\d{1,9}[.)])\s+\[)([^\]]?)\](?![(\]])/;
/** What follows a path to say why it is listed: "# the limiter", "(new)", "— new". */
const REMARK = /(\.\w{1,20}|[*/`])\s+(?:#|\(.*\)$|[—–] |--? (?!.*[/.]\w+$)).*/;
const CHANGE_ID = /^(?:\*\*)?((?:CHG|HOTFIX)-\d{8}-\d{2,})(?:\*\*)?\s*(?:[:：—–]|-\s)?/i;

export function headingOf(line: Line): Heading | undefined {
  const [found, hashes = ""] = /^ {0,3}(#{1,6})(?:\s|$)/.exec(line.data) ?? [];
  return found === undefined ? undefined : { level: hashes.length, text: line.data.slice(found.length).trim() };
}

/** A checkbox line. A character that we do not know counts as not started, so that it cannot pass for done. */
export function boxOf(line: Line): Box | undefined {
  const [found, lead = "", character = ""] = BOX.exec(line.data) ?? [];
  if (found === undefined) return undefined;
  const status = TASK_STATUSES.find((known) => known === character.toLowerCase()) ?? " ";
  return { line, character, at: line.start + lead.length, status, text: line.data.slice(found.length).trim() };
}

/** Splits text that starts with a change's ID. */
export function changeIdOf(text: string): { id: string; title: string } | undefined {
  const [found, id = ""] = CHANGE_ID.exec(text) ?? [];
  return found === undefined ? undefined : { id: id.toUpperCase(), title: text.slice(found.length).trim() };
}

export function isRule(line: Line): boolean {
  return /^(?:-{3,}|\*{3,}|_{3,})$/.test(line.data.trimEnd());
}

/** A section ends at the next change, at a heading of a higher rank, or at the ARCHIVE line. */
export function sectionsOf(lines: Line[]): Section[] {
  const sections: Section[] = [];
  let open: { section: Section; level: number } | undefined;
  for (const line of lines) {
    const heading = headingOf(line);
    const named = heading && changeIdOf(heading.text);
    if (named) {
      open = { section: { ...named, heading: line, body: [] }, level: heading.level };
      sections.push(open.section);
    } else if (line.marker === "ARCHIVE" || (heading && open && heading.level < Math.max(open.level, 3))) {
      open = undefined;
    } else open?.section.body.push(line);
  }
  return sections.map((section) => ({ ...section, body: withoutTail(section.body, isFurniture) }));
}

export function endOf({ heading, body }: Pick<Section, "heading" | "body">): number {
  return (body.at(-1) ?? heading).next;
}

export function withoutTail(lines: Line[], drop: (line: Line) => boolean): Line[] {
  return lines.slice(0, lines.findLastIndex((line) => !drop(line)) + 1);
}

/** The lines' text with LF line ends and no blank line at either end. */
export function textOf(lines: Line[]): string {
  const kept = withoutTail(lines, isBlank);
  return kept
    .slice(kept.findIndex((line) => !isBlank(line)))
    .map(({ raw }) => raw)
    .join("\n");
}

/** PACEflow's key to the five boxes belongs to the file, not to the change above it. */
export function isLegend(line: Line): boolean {
  return /^\S/.test(line.data) && !boxOf(line) && ["[ ]", "[/]", "[x]"].every((box) => line.data.includes(box));
}

function isFurniture(line: Line): boolean {
  return isBlank(line) || isRule(line) || isLegend(line);
}

export function isPaceFence(line: Line): boolean {
  return line.fence?.language === "pace-files" || line.fence?.language === "pace-verify";
}

/** The entries of the `pace-files` and `pace-verify` fences among `lines`. */
export function scopeAndChecks(lines: Line[]): { scope: string[]; checks: string[] } {
  return readPaceFences((language) =>
    lines
      .filter((line) => line.fence?.language === language && line !== line.fence.opener && line !== line.fence.closer)
      .map(({ raw }) => withTemplateTags(raw)),
  );
}

/** `linesIn` gives the lines of all the fences of one language. */
export function readPaceFences(linesIn: (language: string) => string[]): { scope: string[]; checks: string[] } {
  const entries = linesIn("pace-files").map(entryOf).filter(Boolean);
  return {
    scope: entries.map((entry) => withoutBackticks(entry.replace(REMARK, "$1"))),
    checks: commandsOf(linesIn("pace-verify")),
  };
}
