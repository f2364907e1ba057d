import * as z from "zod/mini";
import { agentProfileSchema } from "../agents";

/** What `/pace quick` or `/pace explore` has allowed. One that has ended has that moment as its `until`. */
const leaveSchema = z.object({
  kind: z.enum(["quick", "explore"]),
  project: z.string(),
  since: z.number(),
  until: z.number(),
  request: z.string(),
});
export type Leave = z.infer<typeof leaveSchema>;

/** The agent's process. `began` tells it from a later one with the same number. Either is missing where it cannot be known. */
const processSchema = z.object({ pid: z.optional(z.number()), began: z.optional(z.string()) });
export type ClientProcess = z.infer<typeof processSchema>;

/** One line of a session's journal. Later lines override earlier ones; `changes` and `said` add up. */
export const sessionPatchSchema = z.partial(
  z.object({
    at: z.number(),
    /** Missing until one of the session's hooks has run. */
    agent: agentProfileSchema,
    client: z.extend(processSchema, { attended: z.boolean(), background: z.boolean() }),
    project: z.string(),
    /** Where it works, and the folder that it was started in. */
    checkout: z.string(),
    startedIn: z.string(),
    /** The changes of its project that it was on before the present one. */
    earlier: z.array(z.string()),
    /** The change that the session is bound to in each project. */
    changes: z.record(z.string(), z.string()),
    /** The latest plans that it has submitted, each as its project's name, a slash and its ID. */
    submitted: z.array(z.string()),
    state: z.enum(["working", "waiting", "interrupted", "ended"]),
    /** The API failure that its last turn ended with. */
    error: z.string(),
    /** When it last asked something, or stopped asking. What it asks is not kept here. */
    asked: z.number(),
    /** When it last edited a plan's files. */
    editedPlan: z.number(),
    turnBegan: z.number(),
    /** Has edited code, or been sent work back, since Stop last let it go. */
    edited: z.boolean(),
    /** How often Stop has held the turn open. */
    blocks: z.number(),
    /** For the model's next turn; empty once it has been told. */
    note: z.string(),
    /** Has been told to wait for a person, and not yet that the wait is over. */
    awaiting: z.boolean(),
    /** The one waiter that may wake the session. */
    waiter: z.string(),
    /** A plan-mode file that is not a change yet. */
    planFile: z.string(),
    /** `pace` is on the PATH of the session's shell. */
    onPath: z.boolean(),
    /** The plan that is about to be submitted is a subagent's, which the command itself cannot tell. */
    subagentPlan: z.boolean(),
    /** The folder in which its sandboxed shell leaves errands. */
    outbox: z.string(),
    /** The `pace` commands of calls that went on in the background, whose errands are yet to come. */
    errandsDue: z.array(z.string()),
    /** When the gate last saw `pace verify` begin; 0 if other programs ran beside it. */
    checksBegan: z.number(),
    leave: leaveSchema,
    /** The hotfix that its latest unplanned writes became. `spell` is a time that identifies their pause or leave. */
    filed: z.object({ id: z.string(), spell: z.number() }),
    /** The change that the person last undid in it. */
    undid: z.string(),
    /** Hints that are given once. */
    said: z.array(z.string()),
    /** What the brief gives back after a compaction. */
    snapshot: z.string(),
  }),
);

export type Session = z.infer<typeof sessionPatchSchema>;

export function hasSubmitted({ submitted = [] }: Session, project: string, change: string): boolean {
  return submitted.includes(`${project}/${change}`);
}
