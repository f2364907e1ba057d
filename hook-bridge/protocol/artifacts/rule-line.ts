// One line of a `pace-never` fence.

export type Rule = { line: string } & ({ command: string } | { globs: string[] });

/** What follows a rule to say why: "# use pnpm", "— generated", "(ask first)". */
const REMARK = /\s+(?:#|\/\/ |[—–]|- |[(（].*[)）]$).*/;
const QUOTED = /^(?:`([^`]+)`|"([^"]+)"|'([^']+)'|“([^”]+)”)$/;

const unquoted = (text: string): string => text.trim().replace(QUOTED, "$1$2$3$4");

export function ruleOf(line: string): Rule {
  const text = unquoted(line.replace(/^(?:\d{1,3}[.)]|•)\s+/, "").replace(REMARK, ""));
  if (/^[$＄]/.test(text)) return { line, command: unquoted(text.slice(1)) };
  return { line, globs: text.split(/,\s+|[，、]\s*/).map((glob) => unquoted(glob).replace(/\\(?![[\]()])/g, "/")) };
}

/** It takes files out of the other rules. */
export function isException(rule: Rule): boolean {
  return "globs" in rule && rule.globs.some((glob) => glob.startsWith("!"));
}

/** A command without its `$`, or a sentence. A path with a space in it starts like neither. */
export function isUnlikelyPath(rule: Rule): boolean {
  return "globs" in rule && rule.globs.some((glob) => /^[\w-]+\s+[^/.*]+$|^[a-z][\w-]*\s|\s-|\s.*\s.*\s/.test(glob));
}
