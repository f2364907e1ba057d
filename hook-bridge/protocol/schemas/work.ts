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

/**
 * `named`: a call of the agent's named the file. `found`: it changed while something of the agent's could be writing.
 * `outside`: nothing of this change's was running. `upstream`: it came with other commits. `undo`: an undo or a redo.
 */
export const ORIGINS = ["named", "found", "outside", "upstream", "undo"] as const;
export type Origin = (typeof ORIGINS)[number];

/** One step of one file. A side that is undefined is not known. */
const writeSchema = z.object({
  checkout: z.string(),
  /** From the checkout. */
  file: z.string(),
  origin: z.optional(z.enum(ORIGINS)),
  id: z.optional(z.string()),
  /** For a step that was seen late: the ID of the logged one that came after it. */
  precedes: z.optional(z.string()),
  subagent: z.optional(z.string()),
  /** For a found one, the ID of the call that was running, and its command or tool. */
  call: z.optional(z.string()),
  during: z.optional(z.string()),
  /** For an outside one, the other change that wrote it. */
  by: z.optional(z.string()),
  /** The file was moved here from this path, which git may ignore. Empty if the place is not known. */
  movedFrom: z.optional(z.string()),
  at: z.optional(z.number()),
  session: z.optional(z.string()),
  before: z.optional(z.nullable(versionSchema)),
  after: z.optional(z.nullable(versionSchema)),
  /** The tasks whose boxes were `[/]`. */
  underWay: z.optional(z.array(z.string())),
  /** No approved plan let it through. */
  unplanned: z.optional(z.boolean()),
  /** The `at` of the undo or redo that wrote it. */
  reversal: z.optional(z.number()),
});
export type LoggedWrite = z.infer<typeof writeSchema>;

/** An undo or a redo. `tasks` were done, and it reopens them or ticks them again. */
const reversalSchema = z.object({
  at: z.number(),
  /** For a redo, the `at` of the undo that it takes back. */
  redoes: z.optional(z.number()),
  /** The files that this redo could not bring back. The next one tries them again. */
  left: z.optional(z.array(z.string())),
  tasks: z.array(z.string()),
});
export type Reversal = z.infer<typeof reversalSchema>;

/** One line of a change's log: a write, or one of the other fields. */
export const logEntrySchema = z.partial(
  z.object({
    ...writeSchema.shape,
    /** The agent set these boxes. */
    ticked: z.object({ tasks: z.array(z.string()), box: z.enum(TASK_STATUSES) }),
    /** The `subagent` is about to set these tasks' boxes, which the command that does so cannot tell. */
    claims: z.array(z.string()),
    /** The `call` has run, so what was found of these files meanwhile is named. */
    ran: z.array(z.string()),
    /** The IDs of found entries that the person says are their own. */
    disowned: z.array(z.string()),
    /** Files of `checkout` that came with other commits, and have no entry. */
    upstream: z.array(z.string()),
    /** A file or folder that git ignores went to another place that it ignores. */
    ignoredMove: z.object({ from: z.string(), to: z.string() }),
    /** A call named this source file, which git ignores. */
    ignoredFile: z.string(),
    /** Files of `checkout` that the checks wrote, which are nobody's work. */
    outputs: z.array(z.string()),
    begun: reversalSchema,
    /** The `at` of a reversal whose files are all written. */
    finished: z.number(),
  }),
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
    z.object({
      version: z.nullable(versionSchema),
      untracked: z.boolean(),
      /** Git calls it unchanged. It is listed because the commit may not tell all that it is. */
      clean: z.optional(z.boolean()),
      stamp: z.optional(z.string()),
    }),
  ),
});
export type Survey = z.infer<typeof surveySchema>;

/** A step of a file, whoever made it. */
export function isEntry(entry: LogEntry): entry is LoggedWrite {
  return entry.checkout !== undefined && entry.file !== undefined;
}

/** A step that the change made itself, or that an undo of it made. */
export function isWrite(entry: LogEntry): entry is LoggedWrite {
  return isEntry(entry) && entry.origin !== "outside" && entry.origin !== "upstream";
}

export function sameVersion(one: Version, other: Version): boolean {
  return one?.hash === other?.hash && one?.mode === other?.mode;
}
