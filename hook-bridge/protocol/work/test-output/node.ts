// Node's own runner. It prints TAP into a pipe up to version 22, and its `spec` format after that.
import { captured, failureOf, linesUnder, matching, sectionsOf, sumOf, textOf } from "./report";
import type { Reader, TestFailure, TestReport } from "./report";

/** A file that fails to load, or has no test, is reported as one test under its path. */
const FILE = /^(?:(?:\/|[A-Z]:\\).*|\S+)\.[cm]?[jt]sx?$/;
const TEST_FILE = /(?:^|[^a-z])(?:test|spec)s?[^a-z]/i;
const FILTER = /--test-(?:name-pattern|skip-pattern|only)/;
const TAP_RESULT = /^( *)(not )?ok \d+ - (.*?)( # (?:SKIP|TODO)\b.*)?$/;

export const readNode: Reader = (lines, command, sources) => {
  const summary = lines.filter((line) => /^[#ℹ] (?:tests|pass|fail|cancelled|skipped|todo) \d+$/.test(line));
  if (!summary.some((line) => line.includes("cancelled"))) return undefined;
  const count = (words: string): number => sumOf(summary, new RegExp(`(?:${words}) (\\d+)`, "g"));
  const [tap, spec] = [readTap(lines), readSpec(lines)];
  const passed = [...tap.passed, ...spec.passed];
  // Since version 22, a file whose tests were all filtered out passes as a test of its own.
  const isFiltered = [command, ...lines].some((line) => FILTER.test(line));
  const testsNothing = (path: string): boolean => {
    // A test may be named after the module that it is about.
    const texts = TEST_FILE.test(path) ? sources(path) : [];
    return texts.length > 0 && !texts.some(isScriptOfAssertions);
  };
  const emptied = passed.filter((name) => FILE.test(name) && (isFiltered || testsNothing(name)));
  return {
    counts: { passed: count("pass") - emptied.length, failed: count("fail|cancelled"), skipped: count("skipped|todo") },
    failures: [...tap.failures, ...spec.failures],
    passed: passed.filter((name) => !emptied.includes(name)),
  };
};

/** A file that passes under its own path has declared no test. Only its text tells whether it could have failed. */
function isScriptOfAssertions(text: string): boolean {
  const code = text.replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, "");
  const statements = code.replace(
    /\bimport\s[^"'(]*["'].*?["']|\b(?:const|let|var)\s[^=]*=\s*require\(.*?\)[.\w]*/g,
    "",
  );
  return /\(|\bthrow\b/.test(statements) && /assert|expect|should|throw|exit/i.test(code);
}

function readTap(lines: string[]): TestReport {
  const report: TestReport = { failures: [], passed: [] };
  const path: string[] = [];
  /** What a test file printed comes as comments before its result. */
  let printed: string[] = [];
  for (const { heading, body } of sectionsOf(lines, /^ *(?:# Subtest: |(?:not )?ok \d+ - ).*|^# .*/, /^ *1\.\.\d+$/)) {
    const [, indent, opened] = /^( *)# Subtest: (.*)/.exec(heading[0]) ?? [];
    const [, blanks, failed, title, directive] = TAP_RESULT.exec(heading[0]) ?? [];
    if (indent !== undefined) path.splice(indent.length / 4, Infinity, opened ?? "");
    else if (blanks === undefined) printed.push(heading[0].slice(2));
    else {
      const name = [...path.slice(0, blanks.length / 4), title].join(" > ").replace(/\\([#\\])/g, "$1");
      const has = (field: string): boolean => body.some((line) => line.trim() === field);
      const details = body.filter((line) => !/^ *(?:---|\.\.\.|(?:duration_ms|type|failureType): .*)$/.test(line));
      if (directive || has("failureType: 'subtestsFailed'")) continue;
      if (failed) report.failures.push(failure(name, textOf(details), printed));
      else if (!has("type: 'suite'")) report.passed.push(name);
      printed = [];
    }
  }
  return report;
}

function readSpec(lines: string[]): TestReport {
  const timed = String.raw`(.*) \([\d.]+ms\)`;
  const listed = linesUnder(lines, /^✖ failing tests:$/, /^(?!test at |[✖⚠] )\S/);
  const printedBefore = (name: string): string[] => {
    const end = lines.findIndex((line) => line.startsWith(`✖ ${name} (`));
    const above = lines.slice(0, Math.max(0, end)).reverse();
    const length = above.findIndex((line) => /^ *[✔✖▶﹣⚠] /.test(line));
    return (length < 0 ? above : above.slice(0, length)).reverse();
  };
  const suites = new Set(captured(lines, /^ *▶ (.*)/));
  return {
    failures: sectionsOf(listed, new RegExp(`^✖ ${timed}$`), /^\S/)
      .map(failureOf)
      .map(({ name, output }) => failure(name, output, FILE.test(name) ? printedBefore(name) : [])),
    passed: matching(lines, new RegExp(`^ *✔ ${timed}$`)).flatMap(([, name = ""]) => (suites.has(name) ? [] : name)),
  };
}

/** A file that is a plain script of assertions fails under its path too, and has been loaded. */
function failure(name: string, output: string, printed: string[]): TestFailure {
  if (!FILE.test(name) || !output.includes("'test failed'")) return { name, output };
  const text = textOf(printed) || output;
  return { name, output: text, unloaded: !text.includes("AssertionError") };
}
