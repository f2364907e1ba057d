// Which files a pass or a sign-off is about.
import type { Platform } from "../paths";
import { isListed, isLitter, isSource } from "../plan/scope";
import { isInTestFolder } from "./flags/tests/test-files";

export interface FileFacts {
  scope: string[];
  tracked: boolean;
  /** Asked last, since it takes the change's log. */
  isWritten: (file: string) => boolean;
  platform: Platform;
}

/** True if a change to the file ends a pass. */
export function isCheckedFile(file: string, { scope, tracked, isWritten, platform }: FileFacts): boolean {
  if (isLitter(file)) return false;
  if (isListed(scope, file, platform) || isInTestFolder(file)) return true;
  // A change that lists no files has those that it writes for its scope.
  if (/\.(?:md|markdown)$/i.test(file)) return scope.length === 0 && isWritten(file);
  return tracked || isSource(file) || isWritten(file);
}
