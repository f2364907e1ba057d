// What the checks showed when they ran again in a copy, on other combinations of the code and its tests.
import * as z from "zod/mini";

/** Why a run says nothing. */
const doubt = z.enum([
  "not-asked",
  "out-of-time",
  "interrupted",
  "not-kept",
  "overlap",
  "too-large",
  "no-copy",
  "copy-differs",
  "source-not-run",
  "tests-not-run",
  "unknown-language",
  "flaky",
]);
export type Doubt = z.infer<typeof doubt>;

/** The answer of one run. */
const trialSchema = z.object({
  /** `unloaded` is a failure before any test could fail: the code did not build or load. */
  outcome: z.enum(["failed", "unloaded", "passed", "inconclusive"]),
  /** The first of the tests that failed, or the check where its runner names none. */
  failed: z.optional(z.array(z.string())),
  /** How many failed in all. */
  count: z.optional(z.number()),
  /** Tests that ran here, and that the checks no longer run. The names may be fewer than the count. */
  dropped: z.optional(z.object({ count: z.number(), names: z.array(z.string()) })),
  doubt: z.optional(doubt),
  /** The check or the file that the doubt is about. */
  about: z.optional(z.string()),
  /** Stands for the content that it ran on, so that it need not run on that again. */
  key: z.optional(z.string()),
});
export type Trial = z.infer<typeof trialSchema>;

const earlierResult = z.object({
  outcome: z.enum(["passed", "failed", "timed-out", "interrupted"]),
  failedCommands: z.optional(z.number()),
  tests: z.optional(z.object({ passed: z.number(), failed: z.number(), skipped: z.number() })),
  failures: z.optional(z.array(z.string())),
});
export type EarlierResult = z.infer<typeof earlierResult>;

/** A run that had nothing to tell is left out. */
export const proofSchema = z.object({
  /** The code before the change. */
  oldCode: z.optional(trialSchema),
  /** What each check gave on that code, where the run counts. */
  before: z.optional(z.array(earlierResult)),
  /** The new tests on the old source. */
  oldSource: z.optional(trialSchema),
  /** The old tests on the new source. */
  oldTests: z.optional(trialSchema),
  /** By task: everything but its source. */
  tasks: z.optional(z.record(z.string(), trialSchema)),
  /** The change adds tests and changes source, so its tests should fail without that source. */
  addsTests: z.optional(z.boolean()),
  /** Files in which an existing test lost or changed lines. */
  editedTests: z.optional(z.array(z.string())),
});
export type Proof = z.infer<typeof proofSchema>;
