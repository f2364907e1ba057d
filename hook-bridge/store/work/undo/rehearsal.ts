// Plays an undo or a redo through on the files as they are now. It writes nothing.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { LoggedWrite } from "../../../protocol/schemas/work";
import { merge, sameContent, type Content } from "../../../protocol/work/merge";
import { permissionsWithout } from "../../../protocol/work/undo/permissions";
import { namesIn, statsOf } from "../../files/disk";
import type { Project } from "../../projects/project";
import { contentNow } from "../contents";

/** What is to become of one file: first the edit from `base` to `result`, then the move. */
export interface Intent {
  /** Where its writes were logged. */
  checkout: string;
  file: string;
  edit?: { base: Content; result: Content; takesBack: LoggedWrite[] };
  moveTo?: string;
  /** Git ignores it, so it has no record of its own. It may be a folder. */
  ignored?: boolean;
}

/** A file's content with its permission bits. */
export type FileState = (NonNullable<Content> & { permissions?: number }) | null;

export type Step = Pick<Intent, "checkout" | "file"> &
  (
    | { kind: "edit"; present: FileState; result: FileState }
    /** `present` is undefined for a file whose content is not read. */
    | { kind: "move"; to: string; present?: FileState; ignored?: boolean }
  );

/** Where a checkout's files are now: in the main one, once a worktree is removed. */
export function folderOf({ root }: Project, checkout: string): string {
  return existsSync(checkout) ? checkout : root;
}

/** An intent whose place is taken waits for the others. Those that are still `blocked` then have no step. */
export function rehearse(project: Project, intents: Intent[]): { steps: Step[]; blocked: Intent[] } {
  const disk = new RehearsedDisk();
  const steps: Step[] = [];
  let [blocked, waiting] = [intents, Infinity];
  while (blocked.length < waiting) {
    waiting = blocked.length;
    blocked = blocked.filter((intent) => {
      const own = disk.play(folderOf(project, intent.checkout), intent);
      steps.push(...(own ?? []));
      return own === undefined;
    });
  }
  return { steps, blocked: blocked.filter((intent) => !disk.isDone(folderOf(project, intent.checkout), intent)) };
}

class RehearsedDisk {
  /** By path. Undefined stands for a file that was moved there unread. */
  private readonly written = new Map<string, FileState | undefined>();

  /** Undefined, with nothing played, if it cannot be done whole. */
  play(folder: string, { checkout, file, edit, moveTo, ignored }: Intent): Step[] | undefined {
    const path = join(folder, file);
    const present = ignored ? undefined : this.read(folder, path);
    const result = edit ? edited(present, edit) : present;
    const isEdited = present !== undefined && result !== undefined && !sameContent(present, result);
    // The file that is in the place of a new one may be about to leave, even if the two are equal.
    if (edit && (result === undefined || (edit.base === null && present))) return undefined;
    if (isEdited && !present && !this.isFree(folder, path)) return undefined;

    const target = moveTo === undefined || (edit && result === null) ? undefined : join(folder, moveTo);
    if (target !== undefined && !(isEdited || this.has(path))) return this.has(target) || ignored ? [] : undefined;
    if (target !== undefined && !this.isFree(folder, target) && !isRespelling(path, target)) return undefined;

    const steps: Step[] = [];
    if (isEdited) {
      steps.push({ kind: "edit", checkout, file, present, result });
      this.written.set(path, result);
    }
    if (target !== undefined && moveTo !== undefined) {
      steps.push({ kind: "move", checkout, file, to: moveTo, present: result, ignored });
      this.written.set(path, null).set(target, result);
    }
    return steps;
  }

  isDone(folder: string, { file, edit, moveTo }: Intent): boolean {
    const present = edit && moveTo === undefined ? this.read(folder, join(folder, file)) : undefined;
    return edit !== undefined && present !== undefined && sameContent(present, edit.result);
  }

  /** Undefined for a file that is too large, or closed to us. */
  private read(folder: string, path: string): FileState | undefined {
    if (this.written.has(path)) return this.written.get(path);
    if (foldersAbove(folder, path).some((above) => !statsOf(above)?.isDirectory())) return null;
    const content = contentNow(path);
    return content && { ...content, permissions: (statsOf(path)?.mode ?? 0) & 0o777 };
  }

  private has(path: string): boolean {
    return this.written.has(path) ? this.written.get(path) !== null : statsOf(path) !== undefined;
  }

  /** No file or link stands there, nor in the place of a folder above it. */
  private isFree(folder: string, path: string): boolean {
    const notFolder = foldersAbove(folder, path).find((above) => !statsOf(above)?.isDirectory());
    return notFolder === undefined ? this.holdsNoFile(path) : !this.has(notFolder) && !this.written.get(path);
  }

  private holdsNoFile(path: string): boolean {
    if (this.written.has(path) || !statsOf(path)?.isDirectory()) return !this.has(path);
    return namesIn(path).every((name) => this.holdsNoFile(join(path, name)));
  }
}

/** Undefined for a conflict. */
function edited(present: FileState | undefined, edit: NonNullable<Intent["edit"]>): FileState | undefined {
  if (present === undefined) return undefined;
  const { content, conflict } = merge(present, edit.base, edit.result);
  if (conflict) return undefined;
  const bits = present?.mode.startsWith("100") ? present.permissions : undefined;
  return content && { ...content, permissions: permissionsWithout(edit.takesBack, bits, content.mode) };
}

/** From the outermost in, without `folder` itself. */
function foldersAbove(folder: string, path: string): string[] {
  const above = dirname(path);
  return above.length > folder.length ? [...foldersAbove(folder, above), above] : [];
}

/** The disk ignores case, and the two paths are one file. */
export function isRespelling(path: string, other: string): boolean {
  return path.toLowerCase() === other.toLowerCase() && statsOf(path)?.ino === statsOf(other)?.ino;
}
