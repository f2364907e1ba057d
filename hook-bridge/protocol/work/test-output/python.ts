// pytest and unittest.
import { captured, failureOf, linesUnder, sectionsOf, sumBefore, sumOf, textOf, type Reader } from "./report";

const PYTEST_SUMMARY =
  /^(?:=+ )?(no tests ran|\d+ (?:passed|failed|skipped|deselected|errors?|x(?:passed|failed)|warnings?)\b.*?) in [\d.]+s(?: \([\d:]+\))?(?: =+)?$/;

export const readPytest: Reader = (lines) => {
  const summary = captured(lines, PYTEST_SUMMARY);
  if (summary.length === 0) return undefined;
  const heading = /^_+ (?:ERROR (?:collecting|at \w+ of) )?([^_ ].*|_\w.*) _+$/;
  const details = sectionsOf(linesUnder(lines, /^=+ (?:FAILURES|ERRORS) =+$/, /^=+ .* =+$/), heading, PYTEST_SUMMARY);
  const listed = linesUnder(lines, /^=+ short test summary info =+$/, PYTEST_SUMMARY);
  const failures = captured(listed, /^(?:FAILED|ERROR) ([^[]+?(?:\[.*?\])?)(?: - .*)?$/).map((name) => {
    const [file, ...path] = name.split("::");
    const at = details.findIndex(({ heading: [, title] }) => title === (path.join(".") || file));
    const output = textOf(at < 0 ? [] : (details.splice(at, 1)[0]?.body ?? []));
    return path.length > 0 ? { name, output } : { name, output, unloaded: true };
  });
  return {
    counts: {
      passed: sumBefore(summary, "passed|xpassed"),
      failed: sumBefore(summary, "failed|errors?"),
      skipped: sumBefore(summary, "skipped|xfailed"),
    },
    failures: failures.length > 0 ? failures : details.map(failureOf),
    passed: captured(lines, /^(\S+::.*?) PASSED\b/),
  };
};

export const readUnittest: Reader = (lines) => {
  const ran = captured(lines, /^Ran (\d+) tests? in [\d.]+s$/).reduce((sum, count) => sum + Number(count), 0);
  if (!lines.some((line) => /^Ran \d+ tests? in [\d.]+s$/.test(line))) return undefined;
  const verdicts = captured(lines, /^(?:OK|FAILED|NO TESTS RAN) \((.*)\)$/);
  const failed = sumOf(verdicts, /(?:^|, )(?:failures|errors|unexpected successes)=(\d+)/gm);
  const skipped = sumOf(verdicts, /(?:skipped|expected failures)=(\d+)/g);
  const failures = sectionsOf(lines, /^(?:FAIL|ERROR): (\S+ \(\S+\).*)$/, /^(?:={70}|Ran \d+ tests? in .*)$/).map(
    ({ heading: [, name = ""], body }) => {
      const output = textOf(body.filter((line) => !/^-{70}$/.test(line)));
      return name.includes("unittest.loader.") ? { name, output, unloaded: true } : { name, output };
    },
  );
  return {
    // Each subtest that fails is counted, though its test ran once.
    counts: { passed: Math.max(0, ran - failed - skipped), failed, skipped },
    failures,
    passed: captured(lines, /^(\S+ \(\S+\)) \.\.\. ok$/),
  };
};
