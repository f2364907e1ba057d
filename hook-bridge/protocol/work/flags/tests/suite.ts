// Reads a test file into what can be compared across an edit, whatever its layout.
import type { TestLanguage } from "./languages";

export interface Test {
  /** Empty for what stands before the first test, which is all of a plain script. */
  name: string;
  /** Offsets in the file. */
  at: number;
  skips: { at: number; conditional: boolean }[];
  /** The letters and digits of each. */
  assertions: string[];
  words: Set<string>;
}

export interface Suite {
  tests: Test[];
  onlys: number[];
  tables: number;
}

const LONGEST_ASSERTION = 600;
const CONDITIONAL = /If|if|Unless|DisabledOn|DisabledFor|cfg/;
/** Such as `assert.ok(true)` and `expect(1).toBe(1)`, in letters and digits. */
const ALWAYS_HOLDS =
  /^(?:assert|require|expect)(?:ok|True|eq|(?:strict)?equals?)?t?(true|1)(?:(?:toBe|toEqual|toBeTruthy)?\1?)$/i;

export function readSuite(path: string, text: string, language: TestLanguage): Suite {
  const blank = (part: string): string => part.replace(/[^\n]/g, " ");
  const source = text.replace(language.hidden, (part, comment?: string) => (comment ? blank(part) : part));
  const code = text.replace(language.hidden, (part, comment?: string) =>
    comment ? blank(part) : part.charAt(0) + blank(part.slice(1, -1)) + part.slice(-1),
  );
  const start = language.start?.(path, code) ?? 0;
  const find = (pattern?: RegExp): Found[] =>
    pattern ? [...code.matchAll(pattern)].map(withoutLead).filter(({ index }) => index >= start) : [];

  const heads = find(language.test).map((match) => ({
    name: match.name ?? titleAfter(match.index, code, source),
    at: match.index,
    body: match.index + match.text.length,
  }));
  const spans = [{ name: "", at: 0, body: 0 }, ...heads];
  const tests = spans.map(({ name, at, body }, index): Test => {
    const words = new Set(source.slice(body, spans[index + 1]?.at).match(/[\p{L}\p{N}_]+/gu));
    return { name, at, skips: [], assertions: [], words };
  });
  const around = (offset: number): Test | undefined => tests.findLast(({ at }) => at <= offset);
  const armed = code.replace(language.disarmed, blank);
  for (const { index } of find(language.assertion)) {
    const statement = statementAt(index, code, source);
    if (armed[index] !== " " && !ALWAYS_HOLDS.test(statement)) around(index)?.assertions.push(statement);
  }
  for (const { index, 0: skip } of language.skipFile ? text.matchAll(language.skipFile) : [])
    tests[0]?.skips.push({ at: index, conditional: !/\bignore\b/.test(skip) });
  for (const { index } of find(language.skipInside)) around(index)?.skips.push({ at: index, conditional: true });
  for (const { index, text: skip } of find(language.skipAhead)) {
    const next = tests[spans.findIndex(({ body }) => body > index)];
    next?.skips.push({ at: index, conditional: CONDITIONAL.test(skip) });
  }
  return { tests, onlys: find(language.only).map(({ index }) => index), tables: find(language.table).length };
}

interface Found {
  index: number;
  text: string;
  name: string | undefined;
}

function withoutLead({ 0: text, 1: name, index }: RegExpExecArray): Found {
  const lead = Math.max(0, text.search(/[\w@#.:]/));
  return { index: index + lead, text: text.slice(lead), name };
}

/** The first string from here on. For a table of tests, that may be a cell, which names it as well as any. */
function titleAfter(at: number, code: string, source: string): string {
  const quoted = /(["'`])\s*\1/.exec(code.slice(at, at + LONGEST_ASSERTION));
  const title = quoted && source.slice(at + quoted.index + 1, at + quoted.index + quoted[0].length - 1);
  return title?.replaceAll("\\", "").replace(/\s+/g, " ").trim() || "…";
}

/** A statement ends with its line, unless a bracket is open or a chain of calls goes on. */
function statementAt(start: number, code: string, source: string): string {
  let end = start;
  for (let depth = 0; end < Math.min(code.length, start + LONGEST_ASSERTION); end++) {
    const character = code.charAt(end);
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && --depth < 0) break;
    else if (depth === 0 && /[;\n]/.test(character) && !/^\n\s*\./.test(code.slice(end, end + 80))) break;
  }
  return source.slice(start, end).replace(/[^\p{L}\p{N}]/gu, "");
}
