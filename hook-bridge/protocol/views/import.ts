import type { UndoneEdits } from "../plan/undone-edits";
import type { ImportWarning } from "../messages/import-warnings";
import type { Draft } from "../plan/draft";

export interface ImportPreview {
  draft: Draft;
  warnings: ImportWarning[];
  /** The live change that came from the same file. */
  revises: string | undefined;
  /** The hand edits of that change which importing would undo. */
  undone: UndoneEdits;
  /** A setting approves it without a review. */
  approves: boolean;
}
