import * as z from "zod/mini";

/** A session's wish to write to a closed change. */
export const reopenQuestionSchema = z.object({
  change: z.string(),
  /** Which closing of it is meant. */
  closedAt: z.number(),
  session: z.string(),
  at: z.number(),
  file: z.string(),
  /** What the session was last asked to do. */
  request: z.optional(z.string()),
});
export type ReopenQuestion = z.infer<typeof reopenQuestionSchema>;

/** The same at a permission prompt. `stamps` are the call's files as they were, by path. */
export const reopenPromptSchema = z.object({
  ...reopenQuestionSchema.shape,
  checkout: z.string(),
  stamps: z.record(z.string(), z.string()),
});
export type ReopenPrompt = z.infer<typeof reopenPromptSchema>;
