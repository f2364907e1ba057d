// cargo test, Maven and RSpec.
import { captured, failureOf, linesUnder, sectionsOf, sumBefore, sumOf, textOf, type Reader } from "./report";

export const readCargo: Reader = (lines) => {
  const summary = captured(lines, /^test result: \w+\. (.*)$/);
  // A doc test's name holds its line, which any edit above it moves.
  const steady = (name: string): string => name.replace(/ \(line \d+\)/, "");
  const errors = textOf(
    sectionsOf(lines, /^error(?:\[\w+\])?: .*/, /^$/).flatMap(({ heading, body }) => [heading[0], ...body]),
  );
  const unloaded = captured(lines, /^error: could not compile `(.*?)` \(.*test.*\)/).map((name) => {
    return { name, output: errors, unloaded: true };
  });
  if (summary.length + unloaded.length === 0) return undefined;
  const details = sectionsOf(lines, /^---- (.*) stdout ----$/, /^(?:failures|successes):$/).map(failureOf);
  const failures = captured(linesUnder(lines, /^failures:$/, /^(?! {4}\S)/), /^ {4}(.*)$/).map((name) => {
    return { name: steady(name), output: details.find((each) => each.name === name)?.output ?? "" };
  });
  return {
    counts: {
      passed: sumBefore(summary, "passed"),
      failed: sumBefore(summary, "failed") + unloaded.length,
      skipped: sumBefore(summary, "ignored"),
    },
    failures: [...failures, ...unloaded],
    passed: captured(lines, /^test (.*) \.\.\. ok$/).map(steady),
  };
};

export const readMaven: Reader = (lines) => {
  const summary = captured(
    lines,
    /^(?:\[\w+\] )?(Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+)(?:, Flakes: \d+)?$/,
  );
  const unloaded = captured(lines, /^\[ERROR\] Failed to execute goal .*:testCompile .* on project ([^:]+):/).map(
    (name) => {
      return {
        name,
        output: textOf(linesUnder(lines, /^\[ERROR\] COMPILATION ERROR/, /^\[INFO\] \d+ error/)),
        unloaded: true,
      };
    },
  );
  const isEmpty = lines.some((line) => /^\[INFO\] (?:No tests to run|Tests are skipped)\.$/.test(line));
  if (summary.length + unloaded.length === 0 && !isEmpty) return undefined;
  const failed = sumOf(summary, /(?:Failures|Errors): (\d+)/g);
  const skipped = sumOf(summary, /Skipped: (\d+)/g);
  const heading = /^(?:\[ERROR\] )?(?!Tests run|\[ERROR)(\S.*?)(?: --)? +Time elapsed: .*<<< (?:FAILURE|ERROR)!$/;
  return {
    counts: { passed: sumOf(summary, /run: (\d+)/g) - failed - skipped, failed: failed + unloaded.length, skipped },
    failures: [...sectionsOf(lines, heading, /^(?:\[[A-Z]+\]|Results :|Running )/).map(failureOf), ...unloaded],
    passed: [],
  };
};

export const readRspec: Reader = (lines) => {
  const summary = captured(lines, /^(\d+ examples?, \d+ failures?\b.*)$/);
  if (summary.length === 0) return undefined;
  const [failed, skipped] = [sumBefore(summary, "failures?"), sumBefore(summary, "pending")];
  const unloaded = sectionsOf(lines, /^An error occurred while loading (.*?\.rb)\./, /^Finished in /).map(failureOf);
  return {
    counts: {
      passed: sumBefore(summary, "examples?") - failed - skipped,
      failed: failed + sumBefore(summary, "errors? occurred"),
      skipped,
    },
    failures: [
      ...sectionsOf(linesUnder(lines, /^Failures:$/, /^Finished in /), /^ {2}\d+\) (.*)$/, /^Top \d+ slowest/).map(
        failureOf,
      ),
      ...unloaded.map((failure) => ({ ...failure, unloaded: true })),
    ],
    passed: [],
  };
};
