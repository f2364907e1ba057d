// Which of a run's failures the change brought, and which were there before it.
import type { CheckResult, CheckRun } from "../schemas/change-record";
import type { EarlierResult } from "../schemas/proof";

/** A check's result beside what it gave on the code before the change. */
export interface Compared extends CheckResult {
  /** Undefined where that is not known. */
  passedBefore?: boolean;
  /** The tests that fail now and did not before. Undefined where that is not known. */
  newFailures?: string[];
}

type Run = Pick<CheckRun, "results" | "proof">;

export function comparedResults({ results, proof }: Run): Compared[] {
  return results.map((result, index) => {
    const before = proof?.before?.[index];
    const hasEnded = before?.outcome === "passed" || before?.outcome === "failed";
    return {
      ...result,
      passedBefore: hasEnded ? before.outcome === "passed" : undefined,
      newFailures: result.outcome === "passed" ? [] : hasEnded ? newFailures(result, before) : undefined,
    };
  });
}

/** A check that was cut short, or that failed in something other than a test, has failures that nobody has named. */
function newFailures(result: CheckResult, before: EarlierResult): string[] | undefined {
  const { outcome, failures = [], failedCommands = 0 } = result;
  if (outcome !== "failed" || failures.length === 0) return undefined;
  if (before.outcome === "passed") return failures;
  if (!before.failures?.length) return undefined;
  // Two files may each have a test of one name.
  const unmatched = [...before.failures];
  const fresh = failures.filter((name) => {
    const place = unmatched.indexOf(name);
    if (place >= 0) unmatched.splice(place, 1);
    return place < 0;
  });
  return fresh.length === 0 && failedCommands > (before.failedCommands ?? 0) ? undefined : fresh;
}

/** True if every failure is known to have been there before the change, so that only the person can move it on. */
export function failsOnlyAsBefore(run: Run): boolean {
  return comparedResults(run).every(({ newFailures }) => newFailures?.length === 0);
}

/** The same for two runs in which exactly the same tests failed. Undefined unless each failure has a name. */
export function failuresKey({ results }: Run): string | undefined {
  const failed = results.filter(({ outcome }) => outcome !== "passed");
  const areNamed =
    failed.length > 0 && failed.every(({ outcome, failures }) => outcome === "failed" && failures?.length);
  return areNamed ? JSON.stringify(failed.flatMap(({ failures = [] }) => failures).sort()) : undefined;
}
