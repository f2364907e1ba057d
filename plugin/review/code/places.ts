// From lines of a diff to a comment about them, and back to wherever those lines are by now.
import { anchorAt, followComment } from "../../../hook-bridge/protocol/work/anchors";
import type { ChangedFile } from "../../../hook-bridge/protocol/work/changed-file";
import type { ComparedLine } from "../../ui/compare";
import type { About } from "../comments/draft";

type Place = Pick<About, "lines" | "code" | "anchor">;
type Side = "before" | "after";

/** The lines from one end to the other, in either order: as they were if both ends are removed, else as they are. */
export function linesBetween(all: ComparedLine[], ends: [ComparedLine, ComparedLine]): ComparedLine[] {
  const [start = 0, end = 0] = ends.map((line) => all.indexOf(line)).sort((one, other) => one - other);
  return onSide(all.slice(start, end + 1), sideOf(ends));
}

export function placeOf(all: ComparedLine[], ends: [ComparedLine, ComparedLine]): Place {
  const side = sideOf(ends);
  const lines = linesBetween(all, ends);
  const [from = 0, to = 0] = [lines[0]?.[side], lines.at(-1)?.[side]];
  return {
    lines: { from, to, ...(side === "before" && { removed: true }) },
    code: textsOf(lines, side).join("\n"),
    anchor: anchorAt(textsOf(all, side), from),
  };
}

/** Empty if the diff does not have the comment's lines any more. A line that was rewritten is found among the removed. */
export function linesAt(all: ComparedLine[], place: Place): ComparedLine[] {
  const on = (side: Side): ComparedLine[] => {
    const range = followComment(place, textsOf(all, side));
    return range ? onSide(all, side).slice(range.from - 1, range.to) : [];
  };
  const present = place.lines?.removed ? [] : on("after");
  if (present.length > 0) return present;
  const earlier = on("before");
  return place.lines?.removed || earlier.some(({ kind }) => kind === "removed") ? earlier : [];
}

export function isAbout({ file, checkout }: Pick<About, "file" | "checkout">, changed: ChangedFile): boolean {
  const named = file !== undefined && (file === changed.path || file === changed.renamedFrom);
  return named && (checkout === undefined || checkout === changed.checkout);
}

function sideOf(ends: ComparedLine[]): Side {
  return ends.every(({ kind }) => kind === "removed") ? "before" : "after";
}

function onSide(all: ComparedLine[], side: Side): ComparedLine[] {
  return all.filter((line) => line[side] !== undefined);
}

function textsOf(all: ComparedLine[], side: Side): string[] {
  return onSide(all, side).map(({ text, earlierText = text }) =>
    (side === "before" ? earlierText : text).replace(/\r$/, ""),
  );
}
