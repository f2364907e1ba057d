import { scanFences } from "../markdown/lines";

/** The paragraphs of `text` that `other` lacks. A fenced block is never split. */
export function missingParagraphs(text: string, other: string): string[] {
  const words = (paragraph: string): string => paragraph.replace(/\s+/g, " ").trim();
  const known = new Set(paragraphsOf(other).map(words));
  return paragraphsOf(text).filter((paragraph) => !known.has(words(paragraph)));
}

function paragraphsOf(text: string): string[] {
  const paragraphs: string[][] = [[]];
  for (const { raw, fence } of scanFences(text).lines) {
    if (fence || raw.trim() !== "") paragraphs.at(-1)?.push(raw);
    else paragraphs.push([]);
  }
  return paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
}
