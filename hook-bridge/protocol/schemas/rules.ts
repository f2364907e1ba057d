import * as z from "zod/mini";

/** The lines of spec.md's `pace-never` fences, and the commands of its `pace-verify` fences. */
export const rulesSchema = z.object({ never: z.array(z.string()), checks: z.array(z.string()) });
export type Rules = z.infer<typeof rulesSchema>;

/** What only a person may loosen, as it stood before a command of the agent's. */
export const standingSchema = z.object({
  project: z.string(),
  /** How often a person had set the rules or the order through us. */
  revision: z.number(),
  rules: rulesSchema,
  /** The fences said less than that already. */
  isKept: z.boolean(),
  /** Each waiting change's predecessor. */
  order: z.record(z.string(), z.string()),
});
export type Standing = z.infer<typeof standingSchema>;
