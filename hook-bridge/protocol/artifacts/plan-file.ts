import { boxOf, changeIdOf, isPaceFence, textOf, type Box, type Section } from "../markdown/line-forms";
import { isListItem, type Line } from "../markdown/lines";

export interface IndexLine {
  id: string;
  box: Box;
}

function indexLineOf(line: Line): IndexLine | undefined {
  const box = boxOf(line);
  const named = box && changeIdOf(box.text);
  return named && { id: named.id, box };
}

export function indexLinesIn(lines: Line[]): IndexLine[] {
  return lines.flatMap((line) => indexLineOf(line) ?? []);
}

/** The lines onto which a formatter has wrapped an index line. */
export function wrappedLines(index: IndexLine, lines: Line[]): Line[] {
  const below = lines.slice(index.box.line.number);
  const end = below.findIndex((line) => !/^\s+\S/.test(line.data) || isListItem(line));
  return below.slice(0, end < 0 ? undefined : end);
}

/** What follows an index line's box, with its wrapped lines. */
export function wrappedText(index: IndexLine | undefined, lines: Line[]): string {
  return index ? [index.box.text, ...wrappedLines(index, lines).map(({ data }) => data.trim())].join(" ") : "";
}

export function detailOf({ body }: Section): string {
  return textOf(body.filter((line) => !isPaceFence(line) && !line.marker && !indexLineOf(line)));
}
