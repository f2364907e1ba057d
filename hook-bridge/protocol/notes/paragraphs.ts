import { scanFences } from "../markdown/lines";
import { unformatted } from "../markdown/unformatted";
import { digestOf } from "../words";

/** A short name for each paragraph, whatever its format. */
export function paragraphKeys(text: string): string[] {
  return paragraphsOf(text).map(keyOf);
}

/** The paragraphs of `text` that have none of the `known` keys. A fenced block is never split. */
export function missingParagraphs(text: string, known: string[]): string[] {
  return paragraphsOf(text).filter((paragraph) => !known.includes(keyOf(paragraph)));
}

function keyOf(paragraph: string): string {
  return digestOf(unformatted(paragraph));
}

function paragraphsOf(text: string): string[] {
  const paragraphs: string[][] = [[]];
  for (const { raw, fence } of scanFences(text).lines) {
    if (fence || raw.trim() !== "") paragraphs.at(-1)?.push(raw);
    else paragraphs.push([]);
  }
  return paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
}
