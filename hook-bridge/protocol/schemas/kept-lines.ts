// What is kept for good of the lines that a change wrote: a hash of each, and never their text.
import * as z from "zod/mini";

/** Hashes with a space between them. */
const hashes = z.string();

/** Lines that stood together, and were written for the same tasks and after the same answer. */
const runSchema = z.object({
  file: z.string(),
  tasks: z.array(z.string()),
  /** The place, among the change's answers, of the one that had sent it back or reopened it. */
  answer: z.optional(z.number()),
  hashes,
  /** The lines on either side, which tell these from others with the same text. */
  above: hashes,
  below: hashes,
});
export type Run = z.infer<typeof runSchema>;

/** A change has one for each time that it was closed. */
export const keptLinesSchema = z.object({
  id: z.string(),
  /** Its record's, since the ID of a deleted change comes round again. */
  created: z.optional(z.number()),
  /** When it first wrote, and when it was closed. */
  began: z.number(),
  at: z.number(),
  runs: z.array(runSchema),
  /** For each file that it changed, the lines that it took out. */
  removed: z.record(z.string(), hashes),
});
export type KeptLines = z.infer<typeof keptLinesSchema>;
