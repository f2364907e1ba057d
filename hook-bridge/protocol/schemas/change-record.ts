// What the store keeps of one change. Times are milliseconds since 1970.
import * as z from "zod/mini";
import { TASK_STATUSES } from "../markdown/box-status";
import { answerSchema, doorSchema } from "./answer";
import { proofSchema } from "./proof";
import { surveySchema } from "./work";

export const planSchema = z.object({
  title: z.string(),
  tasks: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      details: z.string(),
      status: z.enum(TASK_STATUSES),
      reason: z.optional(z.string()),
      appended: z.optional(z.string()),
    }),
  ),
  detail: z.string(),
  scope: z.array(z.string()),
  checks: z.array(z.string()),
});

const receipt = z.object({ change: z.string(), root: z.string(), door: doorSchema, at: z.number(), plan: planSchema });

/** A checkout as the checks or the person saw it, and how many entries the change's log had then. */
export const checkedContentSchema = z.object({ ...surveySchema.shape, entries: z.number() });
export type CheckedContent = z.infer<typeof checkedContentSchema>;

const testCounts = z.object({ passed: z.number(), failed: z.number(), skipped: z.number() });
export type TestCounts = z.infer<typeof testCounts>;

export const checkResultSchema = z.object({
  command: z.string(),
  outcome: z.enum(["passed", "failed", "timed-out", "interrupted"]),
  exitCode: z.nullable(z.number()),
  /** How often something in it failed, as twice in `npm test; npm run lint`. */
  failedCommands: z.optional(z.number()),
  durationMs: z.number(),
  /** These two are missing where the output does not tell. */
  tests: z.optional(testCounts),
  failures: z.optional(z.array(z.string())),
  /** The name under which this computer keeps its output, if it had any. */
  log: z.optional(z.string()),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

const checkRun = z.object({
  at: z.number(),
  checkout: z.string(),
  results: z.array(checkResultSchema),
  /** The checkout as the checks found it. */
  content: z.optional(checkedContentSchema),
  /** Where it ran, in a checkout under git. */
  git: z.optional(z.object({ branch: z.optional(z.string()), commit: z.optional(z.string()), dirty: z.boolean() })),
  /** Untracked files that the checks wrote, such as a report. */
  outputs: z.optional(z.array(z.string())),
  /** Tracked files that changed while it ran, and that may be such reports. */
  rewritten: z.optional(z.array(z.string())),
  proof: z.optional(proofSchema),
  /** The person's reason for accepting the failures of this run. */
  waived: z.optional(z.string()),
  /** The reason for which they accepted exactly these failures in an earlier run. */
  waivedBefore: z.optional(z.string()),
});
export type CheckRun = z.infer<typeof checkRun>;

const signOff = z.object({
  at: z.number(),
  door: doorSchema,
  /** By checkout. */
  contents: z.record(z.string(), checkedContentSchema),
});
export type SignOff = z.infer<typeof signOff>;

/** What is known of a change's checks. `none` is a change without any. */
export const EVIDENCE = ["none", "unrun", "failed", "out-of-date", "passed", "waived", "signed-off"] as const;
export type Evidence = (typeof EVIDENCE)[number];

const lines = z.array(z.string());
export const undoneEditsSchema = z.object({ dropped: lines, restored: lines, moved: lines });

export const changeRecordSchema = z.object({
  /** When it was submitted. This tells it from a deleted change that had the same ID. */
  created: z.optional(z.number()),
  receipt: z.optional(receipt),
  /** The plan as the person last saw it, when that was not to approve it. */
  seen: z.optional(planSchema),
  /** The hand edits that revisions have undone, and how many answers the person had given by then. */
  overridden: z.optional(z.object({ ...undoneEditsSchema.shape, answers: z.number() })),
  /** All that the person has said to it, oldest first. */
  answers: z.optional(z.array(answerSchema)),
  /** The latest run of its checks, and the latest in each other checkout. */
  verification: z.optional(checkRun),
  otherRuns: z.optional(z.array(checkRun)),
  /** How many runs have not passed. */
  failedRuns: z.optional(z.number()),
  signOff: z.optional(signOff),
  /** What its flags said when the person last signed it off or waived a failure. */
  acceptedFlags: z.optional(lines),
  /** The working trees in which it was submitted or joined, as paths from the project's root. */
  checkouts: z.optional(z.array(z.string())),
  summary: z.optional(z.string()),
  /** The plan that the plan dialog showed had its checks in a `pace-verify` fence. */
  checksInFence: z.optional(z.boolean()),
  /** For work with no plan that waits for a sign-off: the hotfix as we wrote it. */
  unplanned: z.optional(planSchema),
  /** The file that it was imported from. */
  source: z.optional(z.string()),
  /** Set before closing touches any artifact, so that a second try finishes the same job. */
  closing: z.optional(
    z.object({ status: z.enum(["x", "-"]), verified: z.boolean(), row: z.string(), entry: z.string() }),
  ),
});
export type ChangeRecord = z.infer<typeof changeRecordSchema>;
