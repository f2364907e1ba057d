// What a test runner's output says, and the pieces that every runner's reader is made of.
import type { TestCounts } from "../../schemas/change-record";

export interface TestFailure {
  name: string;
  /** What the runner printed about it. */
  output: string;
  /** It is a file or a package that could not be loaded or compiled, so none of its tests ran. */
  unloaded?: boolean;
}

export interface TestReport {
  /** Undefined where the runner does not print them. What could not be loaded counts as one failure. */
  counts?: TestCounts;
  failures: TestFailure[];
  /** The names of the tests that passed, as far as the runner prints them. */
  passed: string[];
}

/** The text of each file that a runner may mean by a path. */
export type Sources = (path: string) => string[];

/** Undefined for output that is not this runner's. One output may hold several of its runs. */
export type Reader = (lines: string[], command: string, sources: Sources) => TestReport | undefined;

export const NO_TESTS: TestCounts = { passed: 0, failed: 0, skipped: 0 };

export function matching(lines: string[], pattern: RegExp): RegExpExecArray[] {
  return lines.map((line) => pattern.exec(line)).filter((match) => match !== null);
}

/** The first group of each line that matches. */
export function captured(lines: string[], pattern: RegExp): string[] {
  return matching(lines, pattern).map(([, first = ""]) => first);
}

/** The sum of the numbers that stand before one of these words, as in "2 failed, 1 error". */
export function sumBefore(lines: string[], words: string): number {
  return sumOf(lines, new RegExp(String.raw`\b(\d+) (?:${words})\b`, "g"));
}

/** The sum of what a global pattern captures. */
export function sumOf(lines: string[], pattern: RegExp): number {
  return [...lines.join("\n").matchAll(pattern)].reduce((sum, [, count]) => sum + Number(count), 0);
}

export interface Section {
  heading: RegExpExecArray;
  body: string[];
}

/** Each line that matches `start`, with those below it up to the next such line or one that matches `end`. */
export function sectionsOf(lines: string[], start: RegExp, end: RegExp): Section[] {
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const line of lines) {
    const heading = start.exec(line);
    if (heading) sections.push((open = { heading, body: [] }));
    else if (end.test(line)) open = undefined;
    else open?.body.push(line);
  }
  return sections;
}

/** The lines below each heading that matches `start`. */
export function linesUnder(lines: string[], start: RegExp, end: RegExp): string[] {
  return sectionsOf(lines, start, end).flatMap(({ body }) => body);
}

/** Without the blank lines around them, and the indentation that they share. */
export function textOf(lines: string[]): string {
  const indent = lines.reduce((least, line) => Math.min(least, line.trim() ? line.search(/\S/) : least), Infinity);
  return lines
    .map((line) => line.slice(indent).trimEnd())
    .join("\n")
    .replace(/^\n+/, "")
    .trimEnd();
}

/** A section whose heading's first group is the failure's name. */
export function failureOf({ heading: [, name = ""], body }: Section): TestFailure {
  return { name, output: textOf(body) };
}
