// The lines of one file's diff, with the comments under the lines that they are about.
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { ChangedFile } from "../../../hook-bridge/protocol/work/changed-file";
import { compareLines, folded, type ComparedLine } from "../../ui/compare";
import { IconButton } from "../../ui/components";
import { LINE_TAGS } from "../../ui/diff";
import type { About, Draft } from "../comments/draft";
import { CodeText } from "./code-text";
import { CONTEXT_LINES, GapRow } from "./gap";
import { hunksOf, type HunkLines } from "./hunks";
import { linesAt, linesBetween, placeOf } from "./places";
import { TEXT } from "./strings";
import { colouredLines, type Prism } from "./syntax";
import { Threads, type Thread } from "./threads";
import { usePicking } from "./use-picking";

export interface LinesProps {
  file: ChangedFile;
  /** What every comment on this file is about. */
  about: About;
  threads: Thread[];
  draft: Draft;
  takesComments: boolean;
  sideBySide: boolean;
  hideWhiteSpace: boolean;
  prism: Prism | undefined;
  undoHunk?: (hunk: HunkLines) => unknown;
  /** A line of the file as it is, to show and mark. */
  soughtLine?: number;
}

export function FileLines(props: LinesProps): VNode {
  const { file, threads, draft, takesComments, prism, hideWhiteSpace, undoHunk, soughtLine } = props;
  const { before, after } = file;
  const lines = useMemo(() => compareLines(before, after, hideWhiteSpace), [before, after, hideWhiteSpace]);
  const code = useMemo(() => codeOf(file, prism), [lines, prism]);
  const hunks = useMemo(() => hunksOf(lines), [lines]);
  const isFound = useMemo(() => foundIn(file), [file]);
  // By their numbers in the earlier text, which stay as they are while the agent writes.
  const [revealed, setRevealed] = useState<ReadonlySet<number | undefined>>(new Set());
  const reveal = (more: ComparedLine[]): void =>
    setRevealed(new Set([...revealed, ...more.map((line) => line.before)]));

  const places = useMemo(
    () => threads.map(({ comment }) => linesAt(lines, comment)),
    [lines, JSON.stringify(threads.map(({ comment }) => [comment.lines, comment.anchor]))],
  );
  const placed = threads.map((thread, index) => {
    const at = places[index] ?? [];
    const last = at.at(-1);
    const rewritten = last?.kind === "removed" && !thread.comment.lines?.removed;
    return { thread, at, under: (rewritten && last.partner) || last };
  });
  const picking = usePicking(([first, last], extending) => {
    const open = extending ? placed.find(({ thread }) => thread.kind === "typing")?.at[0] : undefined;
    const about = { ...props.about, ...placeOf(lines, [open ?? first, last]) };
    if (open) draft.aim(about);
    else draft.begin(about);
  });
  const marked = new Set([
    ...placed.flatMap(({ at }) => at),
    ...(picking.ends ? linesBetween(lines, picking.ends) : []),
    ...lines.filter((line) => soughtLine !== undefined && line.after === soughtLine),
  ]);
  const rows = folded(lines, CONTEXT_LINES, (line) => marked.has(line) || revealed.has(line.before));
  const sideBySide = props.sideBySide && before !== "" && after !== "";

  const half = (line: ComparedLine | undefined, numbers: (number | undefined)[], startsHunk: boolean): VNode => {
    if (!line) return <div class="pace-half" data-kind="none" />;
    const Tag = LINE_TAGS[line.kind];
    return (
      <div
        class="pace-half"
        data-kind={line.kind}
        data-marked={marked.has(line) || undefined}
        data-found={isFound(line) || undefined}
        data-line={line.after}
      >
        <button
          type="button"
          class="pace-number"
          tabIndex={startsHunk ? 0 : -1}
          data-stop={startsHunk ? "line hunk" : "line"}
          aria-disabled={!takesComments || undefined}
          aria-label={line.after ? TEXT.commentOnLine(line.after) : TEXT.commentOnRemoved(line.before ?? 0)}
          {...(takesComments && picking.handlers(line))}
        >
          {numbers.map((number) => (
            <span>{number}</span>
          ))}
        </button>
        <Tag class="pace-code">{code(line)}</Tag>
      </div>
    );
  };

  let [lastBefore, run] = [0, 0];
  const drawRow = (row: (typeof rows)[number]): VNode | null => {
    if (row.kind === "gap") return <GapRow key={`gap ${row.lines[0]?.before}`} lines={row.lines} reveal={reveal} />;
    [lastBefore, run] = row.before ? [row.before, 0] : [lastBefore, run + 1];
    if (sideBySide && row.kind === "added" && row.partner) return null;
    const hunk = hunks.get(row);
    const startsHunk = hunk !== undefined;
    const [left, right] = row.kind === "added" ? [undefined, row] : [row, row.kind === "same" ? row : row.partner];
    const here = placed.filter(({ under }) => under === row || (sideBySide && under && under === right));
    return (
      <div key={`${lastBefore} ${run}`} class="pace-line-row">
        {sideBySide && half(left, [left?.before], startsHunk)}
        {sideBySide ? half(right, [right?.after], startsHunk && !left) : half(row, [row.before, row.after], startsHunk)}
        {hunk && undoHunk && (
          <span class="pace-undo-hunk">
            <IconButton
              icon="undo-2"
              label={TEXT.undoHunk(file.path, hunk.after[0] + 1)}
              onClick={() => undoHunk(hunk)}
            />
          </span>
        )}
        {here.length > 0 && <Threads threads={here.map(({ thread }) => thread)} draft={draft} />}
      </div>
    );
  };

  const elsewhere = placed.filter(({ at }) => at.length === 0).map(({ thread }) => thread);
  return (
    <div class="pace-lines" data-columns={sideBySide ? 2 : 1} style={{ "--pace-digits": String(lines.length).length }}>
      <Threads threads={elsewhere} draft={draft} quoting />
      {lines.some(({ earlierText }) => earlierText !== undefined) && (
        <div class="pace-file-note">{hunks.size === 0 ? TEXT.onlyWhiteSpace : TEXT.whiteSpaceHidden}</div>
      )}
      {rows.map(drawRow)}
    </div>
  );
}

function foundIn({ found }: ChangedFile): (line: ComparedLine) => boolean {
  const added = new Set(found.flatMap((each) => each.added));
  const removed = new Set(found.flatMap((each) => each.removed));
  return ({ kind, before = 0, after = 0 }) =>
    (kind === "added" && added.has(after)) || (kind === "removed" && removed.has(before));
}

function codeOf({ path, before, after }: ChangedFile, prism: Prism | undefined): (line: ComparedLine) => VNode {
  const [earlier, later] = [colouredLines(prism, path, before), colouredLines(prism, path, after)];
  const crlf = ![before, after].some((text) => /(?:^|[^\r])\n/.test(text));
  return (line) => {
    const coloured = line.after ? later[line.after - 1] : earlier[(line.before ?? 0) - 1];
    return <CodeText line={line} coloured={coloured} crlf={crlf} />;
  };
}
