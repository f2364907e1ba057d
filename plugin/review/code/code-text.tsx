import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { changedWords, type ComparedLine } from "../../ui/compare";
import { pieceOfText } from "../../ui/visible-text";
import { invisiblePiece, spelledOut } from "../../../hook-bridge/protocol/visible-text";
import { TEXT } from "./strings";
import type { ColouredText } from "./syntax";

interface Props {
  line: ComparedLine;
  coloured: ColouredText[] | undefined;
  /** Every line of the file ends with a carriage return, before and after, so none is worth pointing out. */
  crlf: boolean;
}

/** One line of code as inert text, in its colours, with its changed words marked. */
export function CodeText({ line, coloured, crlf }: Props): VNode {
  return useMemo(() => drawn({ line, coloured, crlf }), [line, coloured, crlf]);
}

function drawn({ line, coloured = [{ text: line.text }], crlf }: Props): VNode {
  const marks = changedWords(line);
  const end = crlf ? line.text.replace(/\r$/, "").length : line.text.length;
  const parts: ComponentChildren[] = [];
  let start = 0;
  for (const { text, token } of coloured) {
    const stop = Math.min(start + text.length, end);
    const cuts = [start, ...marks.flat().filter((cut) => cut > start && cut < stop)];
    cuts.forEach((from, index) => {
      const shown = visibleCode(line.text.slice(from, cuts[index + 1] ?? stop));
      const marked = marks.some(([first, last]) => from >= first && from < last);
      if (marked) parts.push(<mark data-token={token}>{shown}</mark>);
      else parts.push(token ? <span data-token={token}>{shown}</span> : shown);
    });
    start = stop;
  }
  return (
    <>
      {parts}
      {line.unended && line.kind !== "same" && <span class="pace-unended">{TEXT.unended}</span>}
    </>
  );
}

/** A carriage return ends a line for a compiler, and is not seen on a page. */
function visibleCode(text: string): ComponentChildren[] {
  return text
    .split(/(\r)/)
    .flatMap((piece) => (piece === "\r" ? [invisiblePiece(piece)] : spelledOut(piece)))
    .map(pieceOfText);
}
