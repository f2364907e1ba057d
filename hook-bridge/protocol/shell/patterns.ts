// A pattern is a word in which a backslash marks each character that was quoted.
import { literal } from "./effects";
import { ENTRY_COST, type Reading } from "./reading";
import type { Scope } from "./scope";

export const quote = (text: string): string => text.replace(/[\\*?[\]{},]/g, "\\$&");
export const unquote = (pattern: string): string => pattern.replace(/\\([^])/g, "$1");

const isGlob = (pattern: string): boolean => /[*?[]/.test(pattern.replace(/\\[^]/g, ""));

/** Matches `*`, `?` and `[…]`. A regular expression would backtrack on many stars; this only returns to the last. */
export function wildcard(pattern: string): (name: string) => boolean {
  const tokens = (pattern.match(/\\[^]|\[[!^]?[^][^\]]{0,80}\]|\*+|[^]/gu) ?? []).map(characterTest);
  return (name) => {
    const characters = [...name];
    let [token, at, star, resume] = [0, 0, -1, 0];
    while (at < characters.length) {
      const test = tokens[token];
      if (test === "star") [star, resume] = [token++, at];
      else if (test?.(characters[at] ?? "")) [token, at] = [token + 1, at + 1];
      else if (star < 0) return false;
      else [token, at] = [star + 1, ++resume];
    }
    return token + Number(tokens[token] === "star") === tokens.length;
  };
}

function characterTest(token: string): "star" | ((character: string) => boolean) {
  if (token.startsWith("*")) return "star";
  if (token === "?") return () => true;
  if (!/^\[./s.test(token)) return (character) => character === unquote(token);
  const negated = /^\[[!^]/.test(token);
  const ranges = [...unquote(token.slice(negated ? 2 : 1, -1)).matchAll(/(.)(?:-(.))?/gsu)];
  return (character) => negated !== ranges.some(([, low = "", high = low]) => low <= character && character <= high);
}

/** The files that a pattern names; the word itself if there are none; undefined if that cannot be told. */
export function expandGlob(pattern: string, reading: Reading, scope: Scope): string[] | undefined {
  if (!isGlob(pattern)) return [unquote(pattern)];
  if (pattern.includes("[:")) return undefined;
  const { files } = reading;
  let found = [""];
  for (const [index, segment] of pattern.split("/").entries()) {
    const matches = isGlob(segment) ? wildcard(segment) : undefined;
    const next: string[] = [];
    for (const parent of found) {
      const prefix = index === 0 ? "" : `${parent}/`;
      const folder = reading.locate(literal(`${prefix}.`), scope);
      if (!reading.afford(ENTRY_COST) || (matches && folder === undefined)) return undefined;
      const names = matches && folder ? files.list(folder) : [unquote(segment)];
      if (!reading.afford(names.length * ENTRY_COST)) return undefined;
      for (const name of names) {
        if (!matches || (matches(name) && (segment.startsWith(".") || !name.startsWith(".")))) next.push(prefix + name);
      }
    }
    found = next;
  }
  const existing = found.filter((name) => {
    const path = reading.locate(literal(name), scope);
    return name.endsWith("/") ? files.isFolder(path) : files.kind(path);
  });
  return existing.length > 0 ? existing : [unquote(pattern)];
}

/** `a{b,c}` and `a{1..3}`, innermost first. Undefined if the words are too many. */
export function expandBraces(pattern: string, reading: Reading): string[] | undefined {
  const words = new Set<string>();
  const pending = [pattern];
  for (let word = pending.pop(); word !== undefined; word = pending.pop()) {
    const group = [...word.matchAll(/\\[^]|\{((?:[^\\{}]|\\[^])*)\}/g)].find((match) => match[1] !== undefined);
    if (!group) {
      words.add(word);
      continue;
    }
    const choices = alternatives(group[1] ?? "");
    if (!choices || !reading.afford(choices.length * (word.length + ENTRY_COST))) return undefined;
    const [before, after] = [word.slice(0, group.index), word.slice(group.index + group[0].length)];
    for (const choice of choices.reverse()) pending.push(before + choice + after);
  }
  return [...words];
}

function alternatives(body: string): string[] | undefined {
  const range = /^(0|[1-9]\d{0,3})\.\.([1-9]\d{0,3})$/.exec(body);
  const [first, last] = [Number(range?.[1]), Number(range?.[2])];
  if (first <= last) return Array.from({ length: last - first + 1 }, (_, index) => String(first + index));
  const choices = body.replace(/\\[^]|,/g, (match) => (match === "," ? "\0" : match)).split("\0");
  if (choices.length > 1) return choices;
  return body.includes("..") ? undefined : [`\\{${body}\\}`];
}
