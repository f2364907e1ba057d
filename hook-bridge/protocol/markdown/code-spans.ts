/** Only a code span has the group. The other matches pass over backticks that are escaped or never closed. */
const BACKTICKS = /\\`+|(`+)(?!`)[^]*?[^`]\1(?!`)|`+/g;

/** `text` with its code spans filled with backticks: a search finds nothing in them, and offsets still match. */
export function maskCode(text: string): string {
  return text.replace(BACKTICKS, (found, opener?: string) => (opener ? "`".repeat(found.length) : found));
}

/** Edits the stretches of `text` that are not in a code span. */
export function editOutsideCode(text: string, edit: (stretch: string) => string): string {
  let [edited, kept] = ["", 0];
  for (const { 0: span, 1: opener, index } of text.matchAll(BACKTICKS)) {
    if (!opener) continue;
    edited += edit(text.slice(kept, index)) + span;
    kept = index + span.length;
  }
  return edited + edit(text.slice(kept));
}

/** For a person's words that go into the vault, where no source code may. */
export function withoutCodeBlocks(text: string): string {
  return text.replace(/(`{3,}|~{3,})[^]*?(?:\1|$)/g, "…");
}
