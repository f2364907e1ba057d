import { join } from "node:path";
import type { ReviewComment } from "../../protocol/schemas/answer";
import { followComment } from "../../protocol/work/anchors";
import { linesOf } from "../../protocol/work/merge";
import { isFile, readOrEmpty } from "../../store/files/disk";

/**
 * The comment with the numbers that its lines have on disk, in the first of `checkouts` that has its file.
 * Lines that are no longer there have no numbers, and are only quoted.
 */
export function withCurrentLines(comment: ReviewComment, checkouts: string[]): ReviewComment {
  const { file, checkout, lines } = comment;
  if (file === undefined || !lines || lines.removed) return comment;
  const path = [checkout ?? [], checkouts]
    .flat()
    .map((folder) => join(folder, file))
    .find(isFile);
  return { ...comment, lines: path === undefined ? undefined : followComment(comment, linesOf(readOrEmpty(path))) };
}
