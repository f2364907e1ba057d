import type { ComponentChildren } from "preact";
import { spelledOut, type Piece } from "../../hook-bridge/protocol/visible-text";

/** Text from a model or a repository, with each invisible character spelled out. */
export function visible(text: string): ComponentChildren {
  return spelledOut(text).map(pieceOfText);
}

export function pieceOfText(piece: Piece): ComponentChildren {
  return typeof piece === "string" ? piece : <span class="pace-invisible">{piece.invisible}</span>;
}

export function drawText(parent: HTMLElement, text: string): void {
  for (const piece of spelledOut(text)) {
    if (typeof piece === "string") parent.appendText(piece);
    else parent.createSpan({ cls: "pace-invisible", text: piece.invisible });
  }
}
