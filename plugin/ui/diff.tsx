import { WORDS } from "../strings";
import { changedWords, compareLines, folded, type ComparedLine } from "./compare";
import { drawText } from "./visible-text";

const CONTEXT_LINES = 2;
export const LINE_TAGS = { same: "div", added: "ins", removed: "del" } as const;

/** Two texts compared line by line, with the words that differ marked in a line that was reworded. */
export function drawDiff(parent: HTMLElement, before: string, after: string): void {
  const element = parent.createDiv({ cls: "pace-diff" });
  for (const row of folded(compareLines(before, after), CONTEXT_LINES)) {
    if (row.kind === "gap") element.createDiv({ cls: "pace-diff-gap", text: WORDS.unchangedLines(row.lines.length) });
    else drawLine(element.createEl(LINE_TAGS[row.kind], { cls: "pace-diff-line" }), row);
  }
}

function drawLine(element: HTMLElement, line: ComparedLine): void {
  let at = 0;
  for (const [from, to] of changedWords(line)) {
    drawText(element, line.text.slice(at, from));
    drawText(element.createEl("mark"), line.text.slice(from, to));
    at = to;
  }
  drawText(element, line.text.slice(at));
}
