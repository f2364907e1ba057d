import * as z from "zod/mini";

/** Words that wait for a session. */
export const letterSchema = z.object({
  text: z.string(),
  /** `idle` starts a turn in any session that is between two, and `waiting` only in one that waits for the person. */
  wakes: z.enum(["idle", "waiting", "nobody"]),
  /** The usual next step would contradict it. */
  withoutStep: z.optional(z.boolean()),
  /** The change whose work it hands over. The session that takes it is on that change from then on. */
  joins: z.optional(z.string()),
  /** The plan that it answers. The session that submitted it hears too, though it has submitted others since. */
  plan: z.optional(z.string()),
  /** When it stops being true. */
  until: z.optional(z.number()),
});
export type Letter = z.infer<typeof letterSchema>;
