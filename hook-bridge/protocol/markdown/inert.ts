// Text from a model or another tool goes into the artifacts as text: it can add no task, heading, marker or comment,
// and nothing that Obsidian would run.
import { boxOf, changeIdOf, headingOf, isPaceFence } from "./line-forms";
import { commentOpeners, indentOf, isListItem, scanFences, type Line } from "./lines";
import { defuse, defuseCode } from "./runnable";

/** One line, for a title, a reason or a table cell. */
export function inertLine(text: string): string {
  return escapeComments(defuse(text.replace(/\s+/g, " ").trim()));
}

/** Markdown that stands under a third-level heading. */
export function inertProse(markdown: string): string {
  return inertLines(scanFences(defuse(markdown)).lines, ({ level, text }) => {
    return `${"#".repeat(Math.min(6, Math.max(4, level + 2)))} ${changeIdOf(text) ? "§ " : ""}${text}`;
  });
}

/** Markdown indented under a list item. A heading there would take the later tasks out of their change in Dataview. */
export function inertDetails(markdown: string): string {
  const indented = defuse(markdown)
    .replace(/^(?=.)/gm, "  ")
    .replace(/^ {2}\t/gm, "      ");
  return inertLines(scanFences(`- item\n${indented}`).lines.slice(1), ({ text }) => (text ? `  **${text}**` : ""));
}

/** A fence that nothing in `lines` can close. */
export function fenced(language: string, lines: string[]): string {
  const body = defuseCode(lines.join("\n"));
  const longest = (body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const mark = "`".repeat(longest + 1);
  return `${mark}${language}\n${body}\n${mark}`;
}

function inertLines(lines: Line[], heading: (found: { level: number; text: string }) => string): string {
  const written = withHashHeadings(lines).map((line) => {
    if (line.fence) return line === line.fence.opener && isPaceFence(line) ? line.raw.replace(/pace-/i, "") : line.raw;
    const found = headingOf(line);
    return escapeComments(found ? heading(found) : withoutBox(line));
  });
  const open = lines.at(-1)?.fence;
  if (open && !open.closer) written.push(" ".repeat(open.indent) + open.mark);
  return written.join("\n").trimEnd();
}

/** A formatter would turn an underlined heading into one of the first or second level, which ends a change's section. */
function withHashHeadings(lines: Line[]): Line[] {
  const underlineOf = (index: number): string | undefined => {
    const [line, below] = [lines[index], lines[index + 1]];
    const isText = line && /^ {0,3}[^\s#>|=-]/.test(line.data) && !isListItem(line);
    return isText && below && indentOf(below.raw) >= indentOf(line.raw)
      ? /^ {0,3}([=-])\1+\s*$/.exec(below.data)?.[1]
      : undefined;
  };
  return lines.flatMap((line, index) => {
    if (underlineOf(index - 1)) return [];
    const sign = underlineOf(index);
    return sign ? { ...line, data: `${sign === "=" ? "#" : "##"} ${line.data}` } : line;
  });
}

function withoutBox(line: Line): string {
  const quote = /^[ \t>]*/.exec(line.raw)?.[0].length ?? 0;
  const box = boxOf({ ...line, start: quote, data: line.raw.slice(quote) });
  if (!box) return line.raw;
  return (
    line.raw.slice(0, box.at - 1) + (box.status === "x" ? "☑" : "☐") + line.raw.slice(box.at + box.character.length + 1)
  );
}

function escapeComments(raw: string): string {
  let [escaped, kept] = ["", 0];
  for (const { at, opener } of commentOpeners(raw)) {
    escaped += raw.slice(kept, at) + (opener === "%%" ? "\\%\\%" : "\\<!--");
    kept = at + opener.length;
  }
  return escaped + raw.slice(kept);
}
