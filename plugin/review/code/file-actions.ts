import type { ChangedFile, WorkSelection } from "../../../hook-bridge/protocol/work/changed-file";
import type { Review } from "../review";
import { offerToDisown } from "./found-notes";
import type { HunkLines } from "./hunks";
import { TEXT } from "./strings";
import { offerUndo } from "./undo";

export interface FileActions {
  undo: () => unknown;
  /** Undefined where the whole file is new, gone or moved. */
  undoHunk?: (hunk: HunkLines) => unknown;
  disown: (during: string) => void;
}

/** What the person can do to a file, of whose writes the diff on screen has `shown`. */
export function actionsOn(
  review: Review,
  file: ChangedFile,
  shown: Pick<WorkSelection, "task" | "since">,
): FileActions {
  const { path, checkout, renamedFrom, status, stamp } = file;
  const target = { paths: [path, renamedFrom ?? []].flat(), checkout, task: shown.task };
  const undoHunk = (lines: HunkLines): unknown =>
    offerUndo(review, TEXT.undoHunk(path, lines.after[0] + 1), {
      ...target,
      hunk: { ...lines, stamp, since: shown.since },
    });
  return {
    undo: () => offerUndo(review, TEXT.undoFile(path), target),
    undoHunk: status === "modified" && renamedFrom === undefined ? undoHunk : undefined,
    disown: (during) => offerToDisown(review, file, during),
  };
}
