// How a check's run on other code differs from its run on the untouched copy.
import { sameList } from "../../plan/meaning";
import type { CheckResult } from "../../schemas/change-record";
import type { TestReport } from "../test-output/report";

export interface Seen extends Pick<CheckResult, "command" | "outcome"> {
  output: string;
  report?: TestReport;
}

export type Difference =
  | { kind: "none" }
  /** It did not fail, but some tests did not run. */
  | { kind: "fewer" }
  | { kind: "tests-failed"; names: string[] }
  | { kind: "unloaded" }
  /** No runner that we know, so it may be a script of assertions or a linter. */
  | { kind: "check-failed" }
  /** Its tests passed, and something else in it failed, such as a coverage threshold. */
  | { kind: "rest-failed" }
  /** It failed before it came to its tests, and not for want of a name. */
  | { kind: "stopped" };

/** How compilers and interpreters say that a name or a file is missing. */
const LOAD_ERROR =
  /Cannot find module|ERR_MODULE_NOT_FOUND|does not provide an export|\b(?:Import|ModuleNotFound|Load|Syntax)Error\b|\berror TS\d+|\berror\[E\d+\]|: undefined: |cannot find symbol|undefined reference|No such file or directory|command not found/;

export function differenceOf(control: Seen, other: Seen): Difference {
  const broke = control.outcome === "passed" && other.outcome !== "passed";
  if (!control.report) {
    if (!broke) return { kind: "none" };
    return { kind: LOAD_ERROR.test(other.output) ? "unloaded" : "check-failed" };
  }
  if (!other.report) return { kind: LOAD_ERROR.test(other.output) ? "unloaded" : "stopped" };

  const known = new Set(control.report.failures.map(({ name }) => name));
  const fresh = other.report.failures.filter(({ name }) => !known.has(name));
  const names = fresh.flatMap(({ name, unloaded }) => (unloaded ? [] : [name]));
  if (names.length > 0) return { kind: "tests-failed", names };
  if (fresh.length > 0) return { kind: "unloaded" };
  if ((other.report.counts?.failed ?? 0) > (control.report.counts?.failed ?? Infinity))
    return { kind: "tests-failed", names: [control.command] };
  const isFewer = testsRun([other]) < testsRun([control]);
  if (broke) return { kind: !isFewer ? "rest-failed" : LOAD_ERROR.test(other.output) ? "unloaded" : "stopped" };
  return { kind: isFewer ? "fewer" : "none" };
}

function testsRun(checks: Seen[]): number {
  return checks.reduce((sum, { report }) => sum + (report?.counts?.passed ?? 0) + (report?.counts?.failed ?? 0), 0);
}

type Result = Pick<CheckResult, "outcome" | "tests" | "failures">;

export function sameResult(one: Result, other: Result): boolean {
  const factsOf = ({ outcome, tests, failures = [] }: Result): string[] => [
    `${outcome} ${tests?.passed} ${tests?.failed} ${tests?.skipped}`,
    ...failures.toSorted(),
  ];
  return sameList(factsOf(one), factsOf(other));
}

/**
 * The tests that ran `earlier` and no longer do. A test that is still `written` under its title is told by name, even
 * where new tests have made up for it in the count.
 */
export function droppedTests(earlier: Seen[], now: Seen[], written: string[]): { count: number; names: string[] } {
  const namesIn = (checks: Seen[]): string[] =>
    checks.flatMap(({ report }) => [...(report?.passed ?? []), ...(report?.failures.map(({ name }) => name) ?? [])]);
  const present = new Set(namesIn(now));
  const namesAll =
    present.size > 0 && now.every(({ report }) => !report || report.passed.length >= (report.counts?.passed ?? 0));
  const gone = namesAll ? namesIn(earlier).filter((name) => !present.has(name)) : [];
  const isTitled = (name: string, title: string): boolean =>
    name === title || [" ", ":", "."].some((joint) => name.endsWith(joint + title));
  const names = gone.filter((name) =>
    written.some((title) => isTitled(name, title) && ![...present].some((each) => each.includes(title))),
  );
  return { count: Math.max(names.length, testsRun(earlier) - testsRun(now)), names };
}
