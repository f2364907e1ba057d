import type { Platform } from "../../paths";
import type { Change } from "../../plan/change";
import type { ChangedFile } from "../changed-file";

export interface FlagFacts {
  change: Change;
  files: ChangedFile[];
  /** The IDs of the tasks that the agent skipped. Those that the person skipped are not among them. */
  skipped: string[];
  /** By the agent. */
  abandoned: boolean;
  /** Some of it was written with no approved plan: in a pause, in an exploration, or by a program past a closed gate. */
  unplanned: boolean;
  platform: Platform;
  /** A file's text as it is now, by its path from the checkout. Undefined for anything that is not a readable file. */
  read: (path: string) => string | undefined;
}
