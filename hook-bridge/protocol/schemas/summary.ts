// What is worked out from a change's record of work. It has no source code, and outlasts the kept contents.
import * as z from "zod/mini";
import { flagSchema } from "./flag";

const fileSummary = z.object({
  path: z.string(),
  status: z.enum(["added", "modified", "deleted"]),
  added: z.number(),
  removed: z.number(),
  tasks: z.array(z.string()),
  omitted: z.optional(z.enum(["binary", "oversized", "unrecorded"])),
  /** The deleted file that this added one was made from. That is listed too. */
  renamedFrom: z.optional(z.string()),
});

export const workSummarySchema = z.object({
  /** Changes with every write, tick and undo. */
  stamp: z.string(),
  files: z.array(fileSummary),
  /** The files that others have changed, and how many came with other commits. */
  others: z.optional(z.array(z.string())),
  upstream: z.optional(z.number()),
  /** The files that have lost some of the change's lines to a stash, a rewind or a switch of branch. */
  missing: z.optional(z.array(z.string())),
  /** The source files in scope that the agent wrote, and that git ignored. */
  ignored: z.optional(z.array(z.object({ checkout: z.string(), file: z.string() }))),
  flags: z.array(flagSchema),
  /** The checkouts that hold code of the change. */
  checkoutsWithWork: z.array(z.string()),
  /** The latest undo can be taken back. */
  canRedo: z.boolean(),
});
export type WorkSummary = z.infer<typeof workSummarySchema>;

export const NO_WORK: WorkSummary = { stamp: "", files: [], flags: [], checkoutsWithWork: [], canRedo: false };
