import type { Outline, Span } from "./outline";

const FILLER = /^\s*(?:[-=]{3,}\s*)?$/;

/** The lines as Markdown of their own: dedented, without the blank lines and rules around them. */
export function excerpt(lines: string[]): string {
  const kept = lines.slice(
    lines.findIndex((line) => !FILLER.test(line)),
    lines.findLastIndex((line) => !FILLER.test(line)) + 1,
  );
  const indent = kept.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return kept.map((line) => line.slice(indent)).join("\n");
}

/** All the text outside the spans. */
export function textWithout({ lines }: Outline, spans: Span[]): string {
  const pieces: string[] = [];
  let next = 0;
  for (const { from, to } of spans.toSorted((one, other) => one.from - other.from)) {
    pieces.push(excerpt(lines.slice(next, from)));
    next = Math.max(next, to);
  }
  return paragraphs([...pieces, excerpt(lines.slice(next))]);
}

export function paragraphs(pieces: string[]): string {
  return pieces.filter((piece) => piece !== "").join("\n\n");
}
