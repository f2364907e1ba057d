import { chmodSync, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { runtime } from "../../runtime/runtime";
import { realPath, unwritable } from "./disk";
import { movePath } from "./move-path";

export interface ReplaceOptions {
  /** Without one, a file that exists keeps its own. */
  mode?: number;
  /** Waits for the disk, which the hooks cannot afford for what can be made again. */
  flush?: boolean;
  /** Asked just before the new content takes the file's place. */
  onlyIf?: () => boolean;
}

/**
 * Writes beside the file and renames, so that a reader finds the old content or the new. False if `onlyIf` said no.
 * It is not write-file-atomic, which ignores a short write and so on a full disk would put half a file in place.
 */
export function replaceFile(path: string, content: string | Uint8Array, options: ReplaceOptions = {}): boolean {
  const real = realPath(path);
  const draft = join(dirname(real), `.${basename(real)}.${runtime().pid}.tmp`);
  try {
    if (!existsSync(dirname(real))) mkdirSync(dirname(real), { recursive: true });
    const mode = options.mode ?? statSync(real, { throwIfNoEntry: false })?.mode;
    writeFileSync(draft, content, { flush: options.flush, mode });
    if (mode !== undefined) chmodSync(draft, mode);
    const wanted = options.onlyIf?.() ?? true;
    if (wanted) movePath(draft, real);
    return wanted;
  } catch (cause) {
    throw unwritable(path, cause);
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}
