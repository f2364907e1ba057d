// go test. Only its verbose output tells of the tests that passed or were skipped.
import { captured, matching, sectionsOf, textOf, type Reader, type TestFailure } from "./report";

const PACKAGE = /^(?:ok {2}|FAIL|\? {3})\t(\S+)(.*)$/;
const ABOUT_A_TEST = /^ *(?:=== (?:RUN|CONT|NAME) +(\S+)|--- (PASS|FAIL|SKIP): (\S+) \(.*\))$/;

export const readGo: Reader = (given) => {
  const lines = given.map(withoutJson);
  const packages = matching(lines, PACKAGE);
  if (packages.length === 0) return undefined;
  const tests = packagesOf(lines).flatMap(testsIn);
  const named = (verdict: string): TestFailure[] =>
    tests.filter((test) => test.verdict === verdict).map(({ name, output }) => ({ name, output }));
  const errors = sectionsOf(lines, /^# (\S+)/, /^(?:=== |--- |ok {2}\t|FAIL|PASS|\? {3}\t)/);
  const unloaded = captured(lines, /^FAIL\t(\S+) \[(?:build|setup) failed\]$/).map((name) => {
    const own = errors.filter(({ heading }) => heading[1] === name);
    return { name, output: textOf((own.length > 0 ? own : errors).flatMap(({ body }) => body)), unloaded: true };
  });
  const failures = [...named("FAIL"), ...unloaded];
  const passed = named("PASS").map(({ name }) => name);
  const isVerbose = lines.some((line) => line.startsWith("=== RUN"));
  const ranNone = packages.every(([, , rest = ""]) => /\[(?:no test files|no tests to run|\w+ failed)\]$/.test(rest));
  const counts = { passed: passed.length, failed: failures.length, skipped: named("SKIP").length };
  return { counts: isVerbose || ranNone ? counts : undefined, failures, passed };
};

/** A package's output ends with its result. */
function packagesOf(lines: string[]): string[][] {
  return sectionsOf(["ok  \tstart", ...lines], PACKAGE, /^(?:FAIL|PASS)$/).map(({ body }) => body);
}

/** A test that has subtests stands for itself only where it fails and none of them does. */
function testsIn(lines: string[]): (TestFailure & { verdict: string })[] {
  const printed = new Map<string, string[]>();
  const verdicts = new Map<string, string>();
  for (const { heading, body } of sectionsOf(lines, ABOUT_A_TEST, /^(?:=== PAUSE|# )/)) {
    const [, started, verdict, name = started ?? ""] = heading;
    printed.set(name, [...(printed.get(name) ?? []), ...body]);
    if (verdict) verdicts.set(name, verdict);
  }
  const parentOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf("/")));
  const parents = new Set([...verdicts.keys()].map(parentOf));
  const failedParents = new Set([...verdicts].flatMap(([name, verdict]) => (verdict === "FAIL" ? parentOf(name) : [])));
  return [...verdicts]
    .filter(([name, verdict]) => !(verdict === "FAIL" ? failedParents : parents).has(name))
    .map(([name, verdict]) => ({ name, verdict, output: textOf(printed.get(name) ?? []) }));
}

/** With `-json`, each line of the usual output is a field of an event. */
function withoutJson(line: string): string {
  if (!/^\{"(?:Time|ImportPath)":.*\}$/.test(line)) return line;
  const output = /"Output":("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-f]{4})*")/u.exec(line)?.[1];
  return output ? String(JSON.parse(output)).replace(/\n$/, "") : "";
}
