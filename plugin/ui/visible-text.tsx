import type { ComponentChildren } from "preact";
import { spelledOut, type Piece } from "../../hook-bridge/protocol/visible-text";

/** Text from a model or a repository, with each invisible character spelled out. */
export function visible(text: string): ComponentChildren {
  return spelledOut(text).map(pieceOfText);
}

export function pieceOfText(piece: Piece): ComponentChildren {
  return typeof piece === "string" ? piece : <span class="pace-invisible">{piece.invisible}</span>;
}
