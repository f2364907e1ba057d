import * as z from "zod/mini";

const kind = z.enum([
  "drift",
  "skipped",
  "tests-weakened",
  "checks-changed",
  "cannot-fail",
  "dependencies",
  "large-hotfix",
  "abandoned",
  "unplanned",
  "unproven",
  "tests-changed",
  "silenced",
  "no-tests",
  "ignored",
  "missing",
  "changed-since",
]);
export type FlagKind = z.infer<typeof kind>;

/** Which sentence says the flag. A kind may have several. */
const sentence = z.enum([
  "outside-scope",
  "against-rule",
  "tasks-skipped",
  "test-file-deleted",
  "tests-removed",
  "assertions-removed",
  "tests-skipped",
  "tests-focused",
  "check-file-changed",
  "check-entry-changed",
  "failure-hidden",
  "dependencies-added",
  "dependencies-removed",
  "dependencies-changed",
  "hotfix-size",
  "code-left",
  "no-plan",
  "subject-mocked",
  "tests-dropped",
  "passes-without-source",
  "old-tests-fail",
  "old-tests-unloaded",
  "tests-edited",
  "checker-silenced",
  "none-ran",
  "all-skipped",
  "source-ignored",
  "work-missing",
  "written-since",
]);
export type FlagSentence = z.infer<typeof sentence>;

/** A plain fact about a change that a careful reviewer would want pointed out. */
export const flagSchema = z.object({
  kind,
  /** One sentence in English. It is plain text, with names from the repository in it. */
  detail: z.string(),
  /** Where it leads: a path from the checkout, and a line of that file as it is after the change. */
  file: z.optional(z.string()),
  line: z.optional(z.number()),
  /** With `names` and `counts`, what the detail is made from in any language. */
  sentence,
  names: z.array(z.string()),
  counts: z.array(z.number()),
});
export type Flag = z.infer<typeof flagSchema>;
