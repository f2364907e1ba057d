// Where a closed change's work is: its branch, and the commit with which that reached the default one.
import * as z from "zod/mini";

/** One line of a journal, in which the last for each change counts. */
export const filingSchema = z.object({
  id: z.string(),
  closedAt: z.number(),
  checkout: z.string(),
  /** Undefined without git, and where HEAD was detached. */
  branch: z.optional(z.string()),
  /** `into` is the default branch's name. */
  merged: z.optional(z.object({ commit: z.string(), into: z.string() })),
});
export type Filing = z.infer<typeof filingSchema>;

/** With neither `merged` nor `unmerged`, it is not known. */
export type BranchState = Pick<Filing, "branch" | "merged"> & { unmerged?: boolean };
