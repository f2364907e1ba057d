// Reads a check's output for the tests that it ran.
import { readGo } from "./go";
import { readAva, readJest, readMocha, readVitest } from "./javascript";
import { readNode } from "./node";
import { readCargo, readMaven, readRspec } from "./other-languages";
import { readPytest, readUnittest } from "./python";
import { NO_TESTS, type Reader, type Sources, type TestReport } from "./report";

const READERS: Reader[] = [
  readNode,
  readVitest,
  readJest,
  readMocha,
  readAva,
  readPytest,
  readUnittest,
  readGo,
  readCargo,
  readMaven,
  readRspec,
];

/** How a tool that runs a script in several packages announces itself, and what it puts before each of their lines. */
const WORKSPACE_TOOLS = [
  { banner: /^ *• Running .* in \d+ packages?/m, prefix: /^[\w@/.-]+:[a-z][\w:-]*:(?: |$)/ },
  { banner: /^Scope: .* workspace projects?$/m, prefix: /^[\w@/.-]+ [a-z][\w:-]*:(?: |$)/ },
];

/** A line of a stack trace that is inside Node itself. */
const NODE_FRAME = /\n +\S.* \(node:[\w/]+:\d+:\d+\)$/gm;

/** No line that a reader looks for is longer, and a minified bundle in a stack trace would be slow to match. */
const LONGEST_LINE = 2000;

interface Run {
  command?: string;
  folder?: string;
  sources?: Sources;
}

/**
 * Undefined where no known runner printed it. The runs in one output are added up. Names lose `folder`, in which the
 * command ran, so that a test has one name in every checkout.
 */
export function readTests(
  output: string,
  { command = "", folder = "", sources = () => [] }: Run = {},
): TestReport | undefined {
  const reports = byPackage(output).flatMap((lines) => READERS.flatMap((read) => read(lines, command, sources) ?? []));
  if (reports.length === 0) return undefined;
  const relative = (name: string): string =>
    folder ? name.replaceAll(`${folder}/`, "").replaceAll(`${folder}\\`, "") : name;
  return {
    counts: reports.reduce<TestReport["counts"]>(
      (sum, { counts }) =>
        sum &&
        counts && {
          passed: sum.passed + counts.passed,
          failed: sum.failed + counts.failed,
          skipped: sum.skipped + counts.skipped,
        },
      NO_TESTS,
    ),
    failures: reports
      .flatMap(({ failures }) => failures)
      .map((each) => ({ ...each, name: relative(each.name), output: relative(each.output).replace(NODE_FRAME, "") })),
    passed: reports.flatMap(({ passed }) => passed.map(relative)),
  };
}

function byPackage(output: string): string[][] {
  const lines = output.split("\n").map((line) => line.slice(0, LONGEST_LINE));
  const tool = WORKSPACE_TOOLS.find(({ banner }) => banner.test(output));
  if (!tool) return [lines];
  const packages = new Map<string, string[]>();
  for (const line of lines) {
    const prefix = tool.prefix.exec(line)?.[0] ?? "";
    const own = packages.get(prefix.trim()) ?? [];
    own.push(line.slice(prefix.length));
    packages.set(prefix.trim(), own);
  }
  return [...packages.values()];
}
