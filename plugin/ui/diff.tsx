import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { WORDS } from "../strings";
import { changedWords, compareLines, folded, type ComparedLine } from "./compare";
import { visible } from "./visible-text";

const CONTEXT_LINES = 2;
export const LINE_TAGS = { same: "div", added: "ins", removed: "del" } as const;

/** Two texts compared line by line, with the words that differ marked in a line that was reworded. */
export function Diff({ before, after }: { before: string; after: string }): VNode {
  const rows = useMemo(
    () =>
      folded(compareLines(before, after), CONTEXT_LINES).map((row) => {
        if (row.kind === "gap") return <div class="pace-diff-gap">{WORDS.unchangedLines(row.lines.length)}</div>;
        const Tag = LINE_TAGS[row.kind];
        return <Tag class="pace-diff-line">{markedWords(row)}</Tag>;
      }),
    [before, after],
  );
  return <div class="pace-diff">{rows}</div>;
}

function markedWords(line: ComparedLine): ComponentChildren {
  const cuts = [0, ...changedWords(line).flat()];
  return cuts.map((from, index) => {
    const words = visible(line.text.slice(from, cuts[index + 1]));
    return index % 2 === 0 ? words : <mark>{words}</mark>;
  });
}
