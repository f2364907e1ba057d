// What a computer and a device write to each other. Anyone who can write to the vault can write these too.
import * as z from "zod/mini";
import { choiceSchema } from "../schemas/ask";
import { checkResultSchema, planSchema, undoneEditsSchema } from "../schemas/change-record";
import { flagSchema } from "../schemas/flag";
import { proofSchema } from "../schemas/proof";
import { sentenceSchema } from "../schemas/sentence";
import { REASONS } from "../views/needs";

export const LONGEST_DEVICE_NAME = 40;

/** It goes into a file's name. */
const id = z.string().check(z.regex(/^[\w-]{1,64}$/));
const hex = z.string().check(z.regex(/^(?:[0-9a-f]{2})+$/));

/** A device asks to be paired. Its ID is for the file's name alone: the code is worked out from the name and the key. */
const pairingSchema = z.object({
  kind: z.literal("pairing"),
  id,
  name: z.string().check(z.minLength(1), z.maxLength(LONGEST_DEVICE_NAME), z.regex(/^\P{Cc}*$/u)),
  publicKey: hex.check(z.length(130)),
});
export type Pairing = z.infer<typeof pairingSchema>;

const verdict = z.enum(["approve", "request-changes", "reject", "accept", "close", "send-back", "unblock", "answer"]);
export type DeviceVerdict = z.infer<typeof verdict>;

/** No source code, and so none of a check's output either. */
const workSchema = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      status: z.enum(["added", "modified", "deleted"]),
      added: z.number(),
      removed: z.number(),
    }),
  ),
  checks: z.array(
    z.object({
      command: z.string(),
      outcome: z.enum(["passed", "failed", "timed-out", "interrupted", "unrun", "out-of-date"]),
      tests: checkResultSchema.shape.tests,
      failures: checkResultSchema.shape.failures,
      passedBefore: z.optional(z.boolean()),
      newFailures: z.optional(z.array(z.string())),
    }),
  ),
  /** The reason for which the person has waived exactly these failures before. */
  waivedBefore: z.optional(z.string()),
  proof: z.optional(proofSchema),
  /** Changes with the code, even where the line counts stay. */
  stamp: z.string(),
});
export type ShownWork = z.infer<typeof workSchema>;

const comment = z.object({
  text: z.string(),
  task: z.optional(z.string()),
  quote: z.optional(z.string()),
  file: z.optional(z.string()),
});
export type DeviceComment = z.infer<typeof comment>;

/** One thing that needs the person. Its ID is the one-time value. */
export const requestSchema = z.object({
  kind: z.literal("request"),
  id,
  computer: id,
  computerName: z.string(),
  project: z.string(),
  /** A change's ID, or the session that asks, or whose plan dialog is up. */
  change: z.string(),
  reason: z.enum(REASONS),
  verdicts: z.array(verdict),
  plan: planSchema,
  /** The title of the live change that it comes after. */
  after: z.optional(z.string()),
  /** The plan as the person last saw it, if it has changed since. */
  earlier: z.optional(planSchema),
  /** The hand edits that the agent has undone since the last answer. */
  overridden: z.optional(undoneEditsSchema),
  /** The person's latest comments, with the agent's replies. */
  thread: z.array(z.extend(comment, { reply: z.optional(z.string()) })),
  flags: z.array(flagSchema),
  work: z.optional(workSchema),
  /** A session's questions, where a device may answer them. */
  ask: z.optional(z.object({ id: z.string(), choices: z.array(choiceSchema) })),
});
export type DeviceRequest = z.infer<typeof requestSchema>;

/** All that a device signs. */
export const statementSchema = z.object({
  id,
  device: id,
  computer: id,
  project: z.string(),
  change: z.string(),
  request: id,
  /** The hash of the request as the device showed it. */
  shown: z.string(),
  /** A `start` answers no request: it asks for work on `change`, or without one for a plan for `reason`. */
  verdict: z.union([verdict, z.literal("start")]),
  reason: z.optional(z.string()),
  /** The blocked task that `reason` answers. */
  task: z.optional(z.string()),
  /** One for each of a session's questions. */
  answers: z.optional(z.array(z.string())),
  comments: z.array(comment),
  start: z.optional(z.object({ ticket: id, at: z.number(), agent: z.string(), inWorktree: z.boolean() })),
});
export type Statement = z.infer<typeof statementSchema>;

const answerSchema = z.extend(statementSchema, { kind: z.literal("answer"), signature: z.optional(z.string()) });
export type DeviceAnswer = z.infer<typeof answerSchema>;

/** `failed` is a good answer that the action refused; the action's words are in `detail`, and its code in `sentence`. */
const result = z.enum([
  "received",
  "unsigned",
  "unpaired",
  "altered",
  "misdirected",
  "changed",
  "settled",
  "request-altered",
  "failed",
]);
export type AnswerResult = z.infer<typeof result>;

export const outcomeSchema = z.object({
  answer: id,
  at: z.number(),
  result,
  detail: z.optional(z.string()),
  sentence: z.optional(sentenceSchema),
});
export type AnswerOutcome = z.infer<typeof outcomeSchema>;

export const progressSchema = z.object({
  project: z.string(),
  change: z.string(),
  title: z.string(),
  phase: z.enum(["pending", "stale", "on-hold", "executing", "verifying", "verified"]),
  evidence: z.enum(["none", "unrun", "failed", "out-of-date", "passed", "waived", "signed-off"]),
  done: z.number(),
  total: z.number(),
  /** Tells it from a deleted change that had the same ID. */
  created: z.optional(z.number()),
  /** How it would be handed to an agent, while it has work for one and none is at it. */
  way: z.optional(z.object({ kind: z.enum(["start", "wake", "resume"]), agent: z.optional(z.string()) })),
});
export type ChangeProgress = z.infer<typeof progressSchema>;

/** What a computer tells its devices. A request that it does not list is over, or is yet to be listed. */
const computerSchema = z.object({
  kind: z.literal("computer"),
  id,
  name: z.string(),
  devices: z.array(id),
  requests: z.array(id),
  progress: z.array(progressSchema),
  outcomes: z.array(outcomeSchema),
  /** Present while its devices may start work. */
  starting: z.optional(
    z.object({
      ticket: id,
      agents: z.array(z.object({ id: z.string(), name: z.string() })),
      projects: z.array(z.string()),
    }),
  ),
  /** The projects' former names, each with the present one. */
  renamed: z.optional(z.array(z.object({ from: z.string(), to: z.string() }))),
});
export type Computer = z.infer<typeof computerSchema>;

export const deviceNoteSchema = z.discriminatedUnion("kind", [
  pairingSchema,
  requestSchema,
  answerSchema,
  computerSchema,
]);
export type DeviceNote = z.infer<typeof deviceNoteSchema>;
