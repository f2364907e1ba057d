// Puts one step of an undo or a redo onto the disk.
import { chmodSync, mkdirSync, rmdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sameContent } from "../../../protocol/work/merge";
import { namesIn, statsOf, unwritable } from "../../files/disk";
import { movePath } from "../../files/move-path";
import type { Project } from "../../projects/project";
import { contentNow, EXECUTABLE_MODE, LINK_MODE } from "../contents";
import { folderOf, isRespelling, type FileState, type Step } from "./rehearsal";

/** It can be called again after a kill. A file that is not as the step found it is left alone. */
export function carryOut(project: Project, step: Step): void {
  const folder = folderOf(project, step.checkout);
  const path = join(folder, step.file);
  try {
    write(folder, path, step);
  } catch (cause) {
    throw unwritable(path, cause);
  }
}

function write(folder: string, path: string, step: Step): void {
  const holds = (place: string, state: FileState) => (): boolean => {
    const content = contentNow(place);
    return content !== undefined && sameContent(content, state);
  };
  if (step.kind === "move") {
    const target = join(folder, step.to);
    if (!step.present || holds(path, step.present)()) moveUnlessTaken(path, target);
    // A second try may have taken the file that had arrived for the equal one that was to make room.
    if (step.present) replaceIf(target, step.present, holds(target, null));
  } else if (step.result) replaceIf(path, step.result, holds(path, step.present));
  else if (holds(path, step.present)()) rmSync(path, { force: true });
}

function moveUnlessTaken(from: string, to: string): void {
  if (!statsOf(from)) return;
  removeEmptyFolders(to);
  if (statsOf(to) && !isRespelling(from, to)) return;
  mkdirSync(dirname(to), { recursive: true });
  movePath(from, to);
}

/** Unlike `replaceFile`, it replaces a link and not what that leads to, and the next try finds its draft. */
function replaceIf(path: string, state: NonNullable<FileState>, isAsFound: () => boolean): void {
  if (!isAsFound()) return;
  const draft = join(dirname(path), `.${basename(path).slice(0, 60)}.pace-undo.tmp`);
  const bytes = Buffer.from(state.bytes, "latin1");
  const { permissions = state.mode === EXECUTABLE_MODE ? 0o755 : 0o644 } = state;
  try {
    mkdirSync(dirname(path), { recursive: true });
    rmSync(draft, { force: true });
    if (state.mode === LINK_MODE) symlinkSync(bytes, draft);
    else {
      writeFileSync(draft, bytes, { mode: permissions, flush: true });
      chmodSync(draft, permissions);
    }
    removeEmptyFolders(path);
    if (isAsFound()) movePath(draft, path);
  } finally {
    if (statsOf(draft)) rmSync(draft);
  }
}

/** Where a file is to stand. */
function removeEmptyFolders(path: string): void {
  if (!statsOf(path)?.isDirectory()) return;
  for (const name of namesIn(path)) removeEmptyFolders(join(path, name));
  if (namesIn(path).length === 0) rmdirSync(path);
}
