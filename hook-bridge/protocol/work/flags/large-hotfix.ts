import { isHotfix, type Change } from "../../plan/change";
import { isProse } from "../../plan/scope";
import type { ChangedFile } from "../changed-file";

const HOTFIX_LIMIT = { files: 5, lines: 200 };

/** A package manager writes these, by the thousand lines. */
export const LOCK_FILE = /(?:^|\/)(?:[^/]+\.lockb?|package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum)$/;

type Counted = Pick<ChangedFile, "path" | "added" | "removed" | "renamedFrom">;

/** Prose and lock files do not count. A file that was moved counts once, with the lines by which it grew or shrank. */
export function sizeOfWork(files: Counted[]): { files: number; lines: number } {
  const origins = new Set(files.map(({ renamedFrom }) => renamedFrom));
  const movedAway = new Map(files.filter(({ path }) => origins.has(path)).map((file) => [file.path, file]));
  const code = files.filter(({ path }) => !isProse(path) && !LOCK_FILE.test(path) && !movedAway.has(path));
  const linesOf = ({ added, removed, renamedFrom }: Counted): number =>
    Math.abs(added + removed - (movedAway.get(renamedFrom ?? "")?.removed ?? 0));
  return { files: code.length, lines: code.reduce((sum, file) => sum + linesOf(file), 0) };
}

export function isLargeHotfix(change: Change, files: Counted[]): boolean {
  const size = sizeOfWork(files);
  return isHotfix(change) && (size.files > HOTFIX_LIMIT.files || size.lines > HOTFIX_LIMIT.lines);
}
