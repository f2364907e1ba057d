// What a person says to a change, and the agent's replies.
import * as z from "zod/mini";

/** How an answer was given. Imported plans can be approved by a setting; every other way needs a person. */
export const doorSchema = z.enum(["obsidian", "command", "plan-dialog", "import", "quick", "prompt"]);
export type Door = z.infer<typeof doorSchema>;

/** The text that a comment was written on, as a short hash of each line, and the comment's first line in it. */
const anchorSchema = z.object({ line: z.number(), hashes: z.string() });
export type Anchor = z.infer<typeof anchorSchema>;

const commentFields = {
  text: z.string(),
  /** A task's ID. A comment with no task, quote or file is about the whole change. */
  task: z.optional(z.string()),
  /** The text that was selected in the plan. */
  quote: z.optional(z.string()),
  /** Which of the quote's occurrences it was, from 1: in its task, or else in the plan's detail. */
  occurrence: z.optional(z.number()),
  /** A few words that lead up to the quote, by which a reader finds that occurrence. */
  before: z.optional(z.string()),
  /** The path from the checkout, for a comment on code. */
  file: z.optional(z.string()),
  /** Where the change has work in more than one. */
  checkout: z.optional(z.string()),
  /** From 1, and inclusive. Lines that the change `removed` are counted in the file as it was. */
  lines: z.optional(z.object({ from: z.number(), to: z.number(), removed: z.optional(z.boolean()) })),
  /** The text of those lines. */
  code: z.optional(z.string()),
  anchor: z.optional(anchorSchema),
  /** What the person would have in their place. Empty suggests deleting them. */
  suggestion: z.optional(z.string()),
};

export const commentSchema = z.object(commentFields);
export type ReviewComment = z.infer<typeof commentSchema>;

/** Numbers run on through all the answers to one change. */
const sentComment = z.object({
  ...commentFields,
  number: z.number(),
  /** It was the person's prompt, which the agent answers in its session. */
  inSession: z.optional(z.boolean()),
  reply: z.optional(z.object({ at: z.number(), text: z.string() })),
});
export type SentComment = z.infer<typeof sentComment>;

export const answerSchema = z.object({
  kind: z.enum([
    "approved",
    "changes-requested",
    "rejected",
    "revoked",
    "sent-back",
    "undone",
    "redone",
    "signed-off",
    "unblocked",
  ]),
  at: z.number(),
  door: doorSchema,
  /** The paired device on which it was given. */
  device: z.optional(z.string()),
  /** The person's words; for an undo or a redo, what it covered. */
  reason: z.optional(z.string()),
  /** The task that was unblocked. */
  task: z.optional(z.string()),
  comments: z.array(sentComment),
  /** The agent has submitted the plan again since. */
  resubmitted: z.optional(z.boolean()),
});
export type Answer = z.infer<typeof answerSchema>;
