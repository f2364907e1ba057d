// What the person asks to undo, and what that will do.
import { groupBy } from "../../group-by";
import type { ChangedFile } from "../changed-file";

/** What changed in one file while one command ran. It may be the person's own edit. */
export interface FoundWrite {
  checkout: string;
  path: string;
  during: string;
}

/** One run of changed lines in a file's diff, as the indexes at which it starts and stops on each side. */
export interface ShownHunk {
  before: [number, number];
  after: [number, number];
  /** The file's, as it was shown. */
  stamp: string;
  /** Set where the diff had only what was written after this time. */
  since?: number;
}

/** A task, some files of a checkout, or one hunk of a file. With none of them, the whole change. */
export interface UndoTarget {
  task?: string;
  paths?: string[];
  checkout?: string;
  hunk?: ShownHunk;
  /** The found writes that go too. While there are some and this is not given, an undo is refused. */
  found?: FoundWrite[] | "all";
}

/** What an undo or a redo will do, or has done. */
export interface UndoPreview {
  /** From how each is now to how it will be. */
  files: ChangedFile[];
  moves: { from: string; to: string }[];
  /** Files in which the same lines have been changed since. They stop an undo, and a redo leaves them. */
  conflicts: string[];
  /** Files that stay as they are, because their earlier content is not known. */
  unkept: string[];
  /** Ignored files that stay where they were moved, because their earlier place is taken. */
  unmoved: string[];
  /** Those of the target, whether or not they go. */
  found: FoundWrite[];
  /** The tasks that are opened again, or by a redo ticked again. */
  tasks: string[];
}

export function foundKey({ checkout, path, during }: FoundWrite): string {
  return JSON.stringify([checkout, path, during]);
}

export function changesNothing({ files, moves }: UndoPreview): boolean {
  return files.length + moves.length === 0;
}

export function byCommand(found: FoundWrite[]): { during: string; files: string[] }[] {
  return [...groupBy(found, ({ during }) => during)].map(([during, writes]) => ({
    during,
    files: writes.map(({ path }) => path),
  }));
}
