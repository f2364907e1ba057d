// What this computer keeps about starting agents. None of it is in the vault, where any program could write it.
import * as z from "zod/mini";
import { sentenceSchema } from "./sentence";

/** A project's queue, while it is on. */
const queueSchema = z.object({
  root: z.string(),
  agent: z.string(),
  since: z.number(),
  /** The changes that it has handed out, each with the number of answers that it had then. */
  handedOut: z.record(z.string(), z.number()),
  halted: z.optional(z.object({ message: z.string(), sentence: z.optional(sentenceSchema) })),
});
export type Queue = z.infer<typeof queueSchema>;

/** Stands for a session from just before it is started until its first hook has run. */
const launchSchema = z.object({
  id: z.string(),
  root: z.string(),
  change: z.optional(z.string()),
  session: z.optional(z.string()),
  at: z.number(),
});
export type Launching = z.infer<typeof launchSchema>;

export const startingSchema = z.object({
  /** The agents that the person has agreed to start, the one that they chose last first. */
  agreed: z._default(z.array(z.string()), []),
  /** How many background sessions may work at once. */
  most: z._default(z.number(), 2),
  queues: z._default(z.array(queueSchema), []),
  launching: z._default(z.array(launchSchema), []),
});
export type Starting = z.infer<typeof startingSchema>;
