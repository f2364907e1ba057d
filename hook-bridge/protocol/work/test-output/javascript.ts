// Vitest, Jest, Mocha and AVA.
import { captured, failureOf, linesUnder, NO_TESTS, sectionsOf, sumBefore, textOf } from "./report";
import type { Reader, TestFailure, TestReport } from "./report";

const withoutTime = (name: string): string => name.replace(/ \(?[\d.]+ ?m?s\)?$/, "");

/** Vitest and Jest leave a file that did not load out of their counts. */
function countsOf(summary: string[], failures: TestFailure[]): TestReport["counts"] {
  return {
    passed: sumBefore(summary, "passed|expected fail"),
    failed: sumBefore(summary, "failed") + failures.filter(({ unloaded }) => unloaded).length,
    skipped: sumBefore(summary, "skipped|todo"),
  };
}

export const readVitest: Reader = (lines) => {
  const summary = captured(lines, /^ +Tests {2}(no tests|\d+ [a-z].*)$/);
  if (summary.length === 0 && !lines.some((line) => /^No test files found, exiting/.test(line))) return undefined;
  const sections = sectionsOf(lines, /^ FAIL {2,}(.*?)( \[ .* \])?$/, /^⎯{3}/);
  const failures = sections.map(({ heading: [, name = "", file] }, index) => {
    // Tests that failed with the same error stand together above it.
    const output = textOf(sections.find(({ body }, at) => at >= index && body.length > 0)?.body ?? []);
    return file ? { name, output, unloaded: true } : { name, output };
  });
  return {
    counts: countsOf(summary, failures),
    failures,
    passed: captured(lines, /^ +✓ (\S+ > .*)$/).map(withoutTime),
  };
};

export const readJest: Reader = (lines) => {
  const summary = captured(lines, /^Tests: +(.*\d+ total)$/);
  if (summary.length === 0 && !lines.some((line) => /^No tests found(?:, exiting| related)/.test(line)))
    return undefined;
  const repeated = /^Summary of all failing tests$/;
  const once = linesUnder(["Ran all test suites", ...lines], /^Ran all test suites/, repeated);
  const failures = sectionsOf(once, /^FAIL (.*?)(?: \([\d.]+ m?s.*\))?$/, /^(?:PASS |Test Suites: )/).flatMap(
    ({ heading: [, file = ""], body }) =>
      sectionsOf(body, /^ {2}● (?!Console$)(.*)$/, /^ {2}● Console$/)
        .map(failureOf)
        .map((each) => (each.name === "Test suite failed to run" ? { ...each, name: file, unloaded: true } : each)),
  );
  return {
    counts: countsOf(summary, failures),
    failures,
    passed: captured(once, /^ +[✓√] (.*)$/).map(withoutTime),
  };
};

export const readMocha: Reader = (lines) => {
  const passing = /^ {2}\d+ passing \(\w+\)$/;
  if (!lines.some((line) => passing.test(line)))
    return lines.some((line) => /^Error: No test files found/.test(line))
      ? { counts: NO_TESTS, failures: [], passed: [] }
      : undefined;
  const summary = lines.filter((line) => passing.test(line) || /^ {2}\d+ (?:pending|failing)$/.test(line));
  const listed = linesUnder(lines, /^ {2}\d+ failing$/, /^(?:> |\$ |npm )| {2}\d+ passing /);
  // A name has a line for each suite that the test is in, and ends with a colon.
  const failures = sectionsOf(listed, /^ {2}\d+\) (.*)$/, /^ +✔ /).flatMap(({ heading: [, first = ""], body }) => {
    const all = [first, ...body];
    const length = all.findIndex((line, index) => line.endsWith(":") && !/^ {7}/.test(all[index + 1] ?? "")) + 1;
    const name = all.slice(0, length).map((line) => line.trim());
    return length > 0 ? { name: name.join(" > ").slice(0, -1), output: textOf(all.slice(length)) } : [];
  });
  return {
    counts: {
      passed: sumBefore(summary, "passing"),
      failed: sumBefore(summary, "failing"),
      skipped: sumBefore(summary, "pending"),
    },
    failures,
    passed: captured(lines, /^ +[✔✓] (.*)$/).map(withoutTime),
  };
};

export const readAva: Reader = (lines) => {
  const summary = captured(lines, /^ {2}(\d+ (?:tests? (?:passed|failed|skipped|todo)|uncaught exceptions?))$/);
  const isEmpty = lines.some((line) => /^ {2}✘ Couldn’t find any (?:files to test|matching tests)/.test(line));
  if (summary.length === 0 && !isEmpty) return undefined;
  // Node ticks its tests in the same way, but always with a fraction of a millisecond.
  const passed = captured(lines, /^ {2}✔ (?!.*\.\d+ms\)$)(.*)$/).map(withoutTime);
  const announced = captured(lines, /^ {2}✘ \[fail\]: (.*)$/);
  // The line that announces a failure may end in its message. The heading above its details is the bare name.
  const isName = (text: string): boolean => announced.some((line) => `${line} `.startsWith(`${text} `));
  const details = linesUnder(lines, /^ {2}─$/, /^(?: {2}\d+ (?:tests?|uncaught) |\S)/);
  const marked = details.map((line) => (/^ {2}\S/.test(line) && isName(line.slice(2)) ? `\0${line.slice(2)}` : line));
  const crashes = sectionsOf(lines, /^ {2}Uncaught exception in (.*)$/, /^ {2}[─✘✔]/).map(failureOf);
  const failures = [
    ...sectionsOf(marked, /^\0(.*)/, /^ {2}─$/).map(failureOf),
    ...crashes.map((crash) => ({ ...crash, unloaded: true })),
  ];
  return {
    counts: {
      passed: Math.max(sumBefore(summary, "tests? passed"), passed.length),
      failed: sumBefore(summary, "tests? failed|uncaught"),
      skipped: sumBefore(summary, "tests? (?:skipped|todo)"),
    },
    failures,
    passed,
  };
};
