// Reads and edits walkthrough.md.
import { newestFirst, readDay } from "../dates";
import { endOf, headingOf, isRule, textOf, withoutTail } from "../markdown/line-forms";
import { isBlank, scanAll, scanLive, type Line } from "../markdown/lines";
import { applySplices, insertBlock, insertLines } from "../markdown/splice";
import { ARCHIVE_LINE, editable, moveBlock } from "./section-edits";

const FILE = "walkthrough.md";
const LIVE_ENTRIES = 3;

interface Entry {
  day: string;
  heading: Line;
  body: Line[];
}

/** The text of the latest entries, by date and then by position. A change that was closed twice has its last. */
export function latestEntries(text: string): string[] {
  const entries = newestFirst(entriesIn(scanLive(text).lines)).map(({ heading, body }) => textOf([heading, ...body]));
  const ids = entries.map(changeOfEntry);
  return entries
    .filter((_, index) => ids[index] === undefined || ids.indexOf(ids[index]) === index)
    .slice(0, LIVE_ENTRIES);
}

export function changeOfEntry(entry: string): string | undefined {
  return /^#+ \S+ ((?:CHG|HOTFIX)-\d+-\d+)/.exec(entry)?.[1];
}

/** Adds a table row and an entry, and moves older entries below the ARCHIVE line. Adding twice adds once. */
export function fileEntry(text: string, row: string, entry: string): string {
  if (text.replace(/\r\n?/g, "\n").includes(entry)) return text;
  const { lines, archive } = editable(FILE, text);
  const at = entriesIn(lines)[0]?.heading.start ?? archive?.start ?? text.length;
  const table = lines.find(({ data, start }) => start < at && /^\|?[ :]*-{3,}[ :]*\|/.test(data));
  const added = applySplices(text, insertBlock(text, at, archive ? entry : `${entry}\n${ARCHIVE_LINE}`));
  return archiveOlder(table ? applySplices(added, [insertLines(added, table.next, row)]) : added);
}

/** One entry a call keeps the live part from growing, and leaves a long history as its owner arranged it. */
function archiveOlder(text: string): string {
  const { lines, archive } = scanLive(text);
  const entries = newestFirst(entriesIn(lines));
  const oldest = entries.at(-1);
  if (!archive || !oldest || entries.length <= LIVE_ENTRIES) return text;
  const archived = entriesIn(scanAll(text).lines).find(({ heading }) => heading.start > archive.start);
  return moveBlock(text, oldest.heading.start, endOf(oldest), archived?.heading.start ?? text.length);
}

function entriesIn(lines: Line[]): Entry[] {
  const entries: Entry[] = [];
  let open: Entry | undefined;
  for (const line of lines) {
    const heading = headingOf(line);
    if (line.marker === "ARCHIVE" || (heading && heading.level <= 2)) {
      const day = heading && readDay(heading.text);
      open = day ? { day, heading: line, body: [] } : undefined;
      if (open) entries.push(open);
    } else open?.body.push(line);
  }
  return entries.map((entry) => ({ ...entry, body: withoutTail(entry.body, (line) => isBlank(line) || isRule(line)) }));
}
