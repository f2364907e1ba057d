// Two texts compared, as plain data for whatever draws them.
import { diffArrays, diffWordsWithSpace } from "diff";

/** Past this, two texts count as wholly replaced, which is still true. */
const LIMIT = { timeout: 300 };

export interface ComparedLine {
  kind: "same" | "added" | "removed";
  /** Without its line feed. */
  text: string;
  /** What it was, where only its white space differs and that is ignored. */
  earlierText?: string;
  /** Its number in the earlier text and in the later, where it has one. */
  before?: number;
  after?: number;
  /** The line on the other side of the same edit. */
  partner?: ComparedLine;
  /** The text ends here without a line feed. */
  unended: boolean;
}

/** A run of unchanged lines that is folded away. */
interface Gap {
  kind: "gap";
  lines: ComparedLine[];
}

/** From the first offset up to the second. */
type Span = [number, number];

export function compareLines(before: string, after: string, ignoreWhiteSpace = false): ComparedLine[] {
  const [earlier, later] = [endedLines(before), endedLines(after)];
  const keysOf = (lines: string[]): string[] =>
    ignoreWhiteSpace ? lines.map((line) => line.replace(/[ \t\r\n]/g, "")) : lines;
  const parts = diffArrays(keysOf(earlier), keysOf(later), LIMIT) ?? [
    { value: earlier, removed: true, added: false },
    { value: later, removed: false, added: true },
  ];
  let [beforeNumber, afterNumber] = [0, 0];
  const runs = parts.map(({ value, added, removed }) =>
    value.map((): ComparedLine => {
      const was = added ? undefined : earlier[beforeNumber++];
      const line = (removed ? was : later[afterNumber++]) ?? "";
      return {
        kind: added ? "added" : removed ? "removed" : "same",
        text: line.replace(/\n$/, ""),
        earlierText: was === line ? undefined : was?.replace(/\n$/, ""),
        before: added ? undefined : beforeNumber,
        after: removed ? undefined : afterNumber,
        unended: !line.endsWith("\n"),
      };
    }),
  );
  runs.forEach((run, index) =>
    run.forEach((line, at) => {
      const partner = runs[index + 1]?.[at];
      if (line.kind === "removed" && partner?.kind === "added") [line.partner, partner.partner] = [partner, line];
    }),
  );
  return runs.flat();
}

function endedLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** The words in which a reworded line differs from its partner. A line that is mostly different has none. */
export function changedWords({ text, partner }: ComparedLine): Span[] {
  if (!partner) return [];
  const spans: Span[] = [];
  let [at, kept] = [0, 0];
  for (const { value, added, removed } of diffWordsWithSpace(text, partner.text, { maxEditLength: 100 }) ?? []) {
    if (added) continue;
    if (removed) spans.push([at, at + value.length]);
    else kept += value.length;
    at += value.length;
  }
  return kept > 0 && kept >= Math.min(text.length, partner.text.length) / 2 ? spans : [];
}

/** Folds what is further than `context` lines from a change, and from a line that is `wanted`. */
export function folded(
  lines: ComparedLine[],
  context: number,
  wanted: (line: ComparedLine) => boolean = () => false,
): (ComparedLine | Gap)[] {
  const shown = lines.map(() => false);
  lines.forEach((line, index) => {
    if (line.kind !== "same" || wanted(line)) shown.fill(true, Math.max(0, index - context), index + context + 1);
  });
  const rows: (ComparedLine | Gap)[] = [];
  lines.forEach((line, index) => {
    const last = rows.at(-1);
    if (shown[index]) rows.push(line);
    else if (last?.kind === "gap") last.lines.push(line);
    else rows.push({ kind: "gap", lines: [line] });
  });
  // One line takes no more room than the words that would stand for it.
  return rows.flatMap((row): (ComparedLine | Gap)[] =>
    row.kind === "gap" && row.lines.length < 2 ? row.lines : [row],
  );
}
