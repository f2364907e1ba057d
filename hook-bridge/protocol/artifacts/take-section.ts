// Takes a change out of a file in which a sync has mixed it with another project's. Its ID may stand there twice.
import { endOf, sectionsOf } from "../markdown/line-forms";
import { scanLive } from "../markdown/lines";
import { applySplices, removeBlock } from "../markdown/splice";
import { indexLinesIn } from "./plan-file";

export interface Named {
  id: string;
  title: string;
}

/** `text` with the change's section and index line as `source` has them, in so far as it does. */
export function copySection(text: string, source: string, change: Named): string {
  const [from, to] = [partsOf(source, change), partsOf(text, change)];
  const splices = to.flatMap((target, index) => {
    const part = from[index];
    return target && part ? { ...target, text: `${source.slice(part.start, part.end).trimEnd()}\n` } : [];
  });
  return applySplices(text, splices);
}

export function removeSection(text: string, change: Named): string {
  const [section, line] = partsOf(text, change);
  return applySplices(text, [
    ...(section ? [removeBlock(text, section.start, section.end)] : []),
    ...(line ? [{ ...line, text: "" }] : []),
  ]);
}

/** Where its section and its index line are. */
function partsOf(text: string, { id, title }: Named): ({ start: number; end: number } | undefined)[] {
  const { lines } = scanLive(text);
  const section = sectionsOf(lines).find((each) => each.id === id && each.title === title);
  const line = indexLinesIn(lines).find((each) => each.id === id && each.box.text.includes(title))?.box.line;
  return [
    section && { start: section.heading.start, end: endOf(section) },
    line && { start: line.start, end: line.next },
  ];
}
