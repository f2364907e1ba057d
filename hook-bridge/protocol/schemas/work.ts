// The record of work: what a change's log holds, and how a checkout's content is written down. It has no source code.
import * as z from "zod/mini";
import { TASK_STATUSES } from "../markdown/box-status";

/** A file's content and git's mode for it. The content is kept under its hash, unless it is `omitted`. */
export const versionSchema = z.object({
  /** For an omitted one, this is made from the file's size and time. */
  hash: z.string(),
  mode: z.string(),
  /** All the permission bits, for a file that an undo makes again. They are no part of what is compared. */
  permissions: z.optional(z.number()),
  omitted: z.optional(z.enum(["oversized", "unrecorded"])),
});
/** Null where there is no such file. */
export type Version = z.infer<typeof versionSchema> | null;

/** A side that is undefined is not known. Release 0.1.0 knew neither, and dated a write only after a check. */
const writeSchema = z.object({
  checkout: z.string(),
  /** From the checkout. */
  file: z.string(),
  at: z.optional(z.number()),
  session: z.optional(z.string()),
  before: z.optional(z.nullable(versionSchema)),
  after: z.optional(z.nullable(versionSchema)),
  /** The tasks whose boxes were `[/]`. */
  underWay: z.optional(z.array(z.string())),
  /** A program wrote it, and it was found by comparing the checkout. */
  unseen: z.optional(z.boolean()),
  /** Only a pause or an exploration let it through. */
  unplanned: z.optional(z.boolean()),
  /** The `at` of the undo or redo that wrote it. */
  reversal: z.optional(z.number()),
  /** For such a write, the `at` of each write to this file that it takes back or brings back. */
  reverses: z.optional(z.array(z.number())),
});
export type LoggedWrite = z.infer<typeof writeSchema>;

/** An undo or a redo. `tasks` were done, and it reopens them or ticks them again. */
const reversalSchema = z.object({
  at: z.number(),
  /** For a redo, the `at` of the undo that it takes back. */
  redoes: z.optional(z.number()),
  tasks: z.array(z.string()),
});
export type Reversal = z.infer<typeof reversalSchema>;

/** One line of a change's log: a write, or one of the other fields. */
export const logEntrySchema = z.lazy(() =>
  z.partial(
    z.object({
      ...writeSchema.shape,
      /** The agent set these boxes. */
      ticked: z.object({ tasks: z.array(z.string()), box: z.enum(TASK_STATUSES) }),
      /** Files of `checkout` that the checks wrote, which are nobody's work. */
      outputs: z.array(z.string()),
      begun: reversalSchema,
      /** The `at` of a reversal whose files are all written. */
      finished: z.number(),
    }),
  ),
);
export type LogEntry = z.infer<typeof logEntrySchema>;

/** A checkout's content at one moment: its commit, and the files that differ from that. */
export const surveySchema = z.object({
  at: z.number(),
  /** False for a folder without git, in which every file is listed. */
  git: z.boolean(),
  head: z.optional(z.string()),
  branch: z.optional(z.string()),
  files: z.record(
    z.string(),
    z.object({ version: z.nullable(versionSchema), untracked: z.boolean(), stamp: z.optional(z.string()) }),
  ),
  /** Top folders with too many untracked files to list. The checkout's own is the empty one. */
  crowds: z.array(z.string()),
});
export type Survey = z.infer<typeof surveySchema>;

export function isWrite(entry: LogEntry): entry is LoggedWrite {
  return entry.checkout !== undefined && entry.file !== undefined;
}

export function sameVersion(one: Version, other: Version): boolean {
  return one?.hash === other?.hash && one?.mode === other?.mode;
}
