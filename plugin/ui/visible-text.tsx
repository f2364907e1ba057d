import { spelledOut } from "../../hook-bridge/protocol/visible-text";

/** Appends `text` as text, with each invisible character spelled out. */
export function drawText(parent: HTMLElement, text: string): void {
  for (const piece of spelledOut(text)) {
    if (typeof piece === "string") parent.appendText(piece);
    else parent.createSpan({ cls: "pace-invisible", text: piece.invisible });
  }
}
