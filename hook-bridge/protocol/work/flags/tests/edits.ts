// What a change did to the lines of its tests, whatever their layout, their titles and the file that they stand in.
import { baseName } from "../../../paths";
import { isSample } from "../text";
import { languageOf, withoutComments } from "./languages";
import { readSuite } from "./suite";

export interface TextEdit {
  path: string;
  before: string;
  after: string;
}

export interface TestEdits {
  /** Files with lines that are new among the tests. */
  gained: string[];
  /** Files with lines that are gone from them. */
  lost: string[];
  /** There is more to pass than before, and not only something else. */
  adds: boolean;
}

/** Words and operators. The other signs are a formatter's to choose. */
const TOKEN = /[\p{L}\p{N}_$]+|[^\s;,()'"`{}\\]/gu;
const VALUE = /^(?:\d.*|true|false|null|nil|none)$/i;
const IMPORT =
  /^[ \t]*(?:import\b[^\n({]*(?:\([^)]*\)|\{[^}]*\})?|from \S+ import (?:\([^)]*\))?|use [^;]*;|package |require(?:_relative)? |(?:const|let|var) [^=;]*= require\().*/gm;
const TITLE = /\b(it|test|describe|context|suite|specify|scenario|Run)((?:\.\w+)*[\s(]*)(["'`])(?:\\.|(?!\3).)*\3/g;
const NAME = /\b(def|func|fn|void|fun|class|mod)\s+\w+/g;
/** These runners find a test by the start of its name, so that much of it counts, as a value does. */
const FOUND_BY_NAME = /\b(?:def test|func Test|class Test)\w*/g;
const DOCSTRING = /(^|:)\s*(?:"""[^]*?"""|'''[^]*?''')/g;

export function testEditsOf(edits: TextEdit[]): TestEdits {
  const files = edits.map(({ path, before, after }) => ({
    path,
    before: linesOf(path, before),
    after: linesOf(path, after),
    gainsLiteral: isTestData(path) || literalsIn(path, after) > literalsIn(path, before),
    assertions: [before, after].map((text) => assertionsIn(path, text)),
  }));
  const missing = (side: "before" | "after", other: "before" | "after"): string[] => {
    const isThere = finderIn(files.flatMap((file) => file[other]));
    return files.filter((file) => !file[side].every(isThere)).map(({ path }) => path);
  };
  const gained = missing("after", "before");
  // A short line, such as an expected number, may be found anywhere. Counting such values shows that it has gone.
  const rarer = rarerWords(
    files.flatMap(({ before }) => before),
    files.flatMap(({ after }) => after),
  );
  const thinned = files.filter(({ before, after }) =>
    [...rarerWords(before, after)].some((word) => VALUE.test(word) && rarer.has(word)),
  );
  const lost = [...new Set([...missing("before", "after"), ...thinned.map(({ path }) => path)])];

  const total = (side: number): number => files.reduce((sum, { assertions }) => sum + (assertions[side] ?? 0), 0);
  // A row of a table, a file of data or a script that throws is a test with no assertion of its own.
  const onlyGrew = files.some(
    ({ path, before, after, gainsLiteral, assertions: [, now] }) =>
      gainsLiteral &&
      (now !== 0 || /test|spec/i.test(baseName(path))) &&
      gained.includes(path) &&
      rarerWords(before, after).size === 0,
  );
  return { gained, lost, adds: total(1) > total(0) || onlyGrew };
}

export function differsBeyondFormat({ path, before, after }: TextEdit): boolean {
  const [earlier, later] = [before, after].map((text) => withoutComments(path, text).match(TOKEN)?.join(" "));
  return earlier !== later;
}

/** The titles of the tests that are written in these files now. */
export function titlesIn(edits: TextEdit[]): string[] {
  return edits.flatMap(({ path, after }) => {
    const language = languageOf(path);
    return language ? readSuite(path, after, language).tests.flatMap(({ name }) => name || []) : [];
  });
}

/** Code with no assertion, such as a new `conftest.py` or a mock, may change what the other tests mean. */
export function isSupportCode({ path, after }: TextEdit): boolean {
  return after.trim() !== "" && assertionsIn(path, after) === 0;
}

export function isTestData(path: string): boolean {
  return isSample(path) || languageOf(path) === undefined;
}

/** Undefined for data. */
function assertionsIn(path: string, text: string): number | undefined {
  const language = isTestData(path) ? undefined : languageOf(path);
  return language && readSuite(path, text, language).tests.flatMap(({ assertions }) => assertions).length;
}

/** A new case has values of its own, which a type annotation has not. */
function literalsIn(path: string, text: string): number {
  return withoutWording(path, withoutComments(path, text)).match(/["'`]|\b(?:\d|true\b|false\b)/gi)?.length ?? 0;
}

function linesOf(path: string, text: string): string[] {
  const hasLayout = languageOf(path) !== undefined || /\.(?:json|ya?ml|sh|bats)$/.test(path);
  const code = isTestData(path) ? text : withoutWording(path, withoutComments(path, text));
  return code
    .split("\n")
    .map((line) => (hasLayout ? (line.match(TOKEN)?.join(" ") ?? "") : line.trim()))
    .filter(Boolean);
}

function withoutWording(path: string, code: string): string {
  const bare = path.endsWith(".py") ? code.replace(DOCSTRING, "$1") : code;
  return bare.replace(IMPORT, "").replace(TITLE, "$1$2").replace(FOUND_BY_NAME, "0test").replace(NAME, "$1");
}

/** Finds a line again, though it was wrapped or joined to the next. */
function finderIn(lines: string[]): (line: string) => boolean {
  const whole = new Set(lines);
  const text = ` ${lines.join(" ")} `;
  let last = 0;
  return (line) => {
    if (whole.has(line)) return true;
    const next = text.indexOf(` ${line} `, last);
    last = next >= 0 ? next : text.indexOf(` ${line} `);
    return last >= 0;
  };
}

/** The words that stand less often in `after`. */
function rarerWords(before: string[], after: string[]): Set<string> {
  const balance = new Map<string, number>();
  const count = (lines: string[], step: number): void => {
    for (const word of lines.flatMap((line) => line.split(" "))) balance.set(word, (balance.get(word) ?? 0) + step);
  };
  count(before, -1);
  count(after, 1);
  return new Set([...balance].flatMap(([word, difference]) => (difference < 0 ? [word] : [])));
}
