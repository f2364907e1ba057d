// What a session asks of the person, and their reply. It can hold code, so it is kept with this computer's data.
import * as z from "zod/mini";

export const choiceSchema = z.object({
  question: z.string(),
  options: z.array(z.object({ label: z.string(), description: z.optional(z.string()) })),
  multiSelect: z.optional(z.boolean()),
});
export type Choice = z.infer<typeof choiceSchema>;

const askedSchema = z.discriminatedUnion("kind", [
  /** The message that a turn ended with. */
  z.object({ kind: z.literal("question"), text: z.string() }),
  z.object({ kind: z.literal("choices"), choices: z.array(choiceSchema) }),
  /** `fields` are the call's whole input. `why` is the gate's question, if the gate brought the prompt up. */
  z.object({
    kind: z.literal("permission"),
    tool: z.string(),
    fields: z.array(z.object({ name: z.string(), value: z.string() })),
    why: z.optional(z.string()),
  }),
]);
export type Asked = z.infer<typeof askedSchema>;

/** `id` differs each time that it is asked. One that is not `answerable` takes its answer in the terminal only. */
export type Ask = Asked & { id: string; answerable: boolean };

const replySchema = z.discriminatedUnion("kind", [
  /** One for each question. */
  z.object({ kind: z.literal("answers"), answers: z.array(z.string()) }),
  z.object({ kind: z.literal("allow") }),
  z.object({ kind: z.literal("deny"), reason: z.string() }),
]);
export type Reply = z.infer<typeof replySchema>;

export const storedAskSchema = z.object({
  session: z.string(),
  /** Tells the call that it is about from the session's others. */
  key: z.string(),
  at: z.number(),
  /** When the turn began in which it was asked. */
  turn: z.optional(z.number()),
  subagent: z.optional(z.string()),
  /** The hook that waits for the reply. */
  pid: z.optional(z.number()),
  /** Missing while only the gate has asked, and the agent's prompt is yet to open. */
  asked: z.optional(askedSchema),
  why: z.optional(z.string()),
  reply: z.optional(replySchema),
});
export type StoredAsk = z.infer<typeof storedAskSchema>;
