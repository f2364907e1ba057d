import type { SimpleCommand } from "./effects";

// This grammar is narrower than Bash's on purpose, and shares nothing with the tolerant parser: a command that it
// accepts skips the person's permission prompt, so whatever is not plainly literal, in zsh too, is turned down.
const PIECE = /([\w@%+=:,./\u{a1}-\u{10ffff}-]+)|'([^']*)'|"((?:[^"\\$`]|\\[^])*)"|\\([^\n])/uy;
const BLANKS = /(?:[ \t]|\\\n)*/y;
const ERRORS_TO_OUTPUT = /2>&1(?:[ \t]+|(?=[\n|]|$))/y;
const FILTER = /^\|[ \t]*(?:head|tail)(?:[ \t]+(?:-[nc][ \t]*\+?|-)\d+)?[ \t\n]*$/;
const HEREDOC = /^<<(-?)[ \t]*(?:'([\w.-]+)'|"([\w.-]+)"|\\(\w+))(?:[ \t]+2>&1)?[ \t]*\n/;
/** Bash drops NUL and uses these other two as marks of its own. */
const CONTROL_CHARACTERS = ["\0", "\x01", "\x7f"];
/** Words that run the words after them, or that are syntax. */
const RESERVED = /^(time|coproc|if|then|elif|else|fi|case|esac|for|select|while|until|do|done|in|function)$/;

/** The command, if the text is one simple command of literal words, then at most `2>&1`, and a quoted heredoc or `| tail`. */
export function loneCommand(text: string, cwd: string): SimpleCommand | undefined {
  if (CONTROL_CHARACTERS.some((character) => text.includes(character))) return undefined;
  const words: string[] = [];
  let at = text.search(/[^ \t\n]|$/);
  if (/^[^\s'"]*=/.test(text.slice(at))) return undefined;
  for (;;) {
    const start = at;
    let word = "";
    for (let piece = matchAt(PIECE, text, at); piece; piece = matchAt(PIECE, text, at)) {
      word += piece[1] ?? piece[2] ?? piece[3]?.replace(/\\(?:\n|([$`"\\]))/g, "$1") ?? piece[4];
      at += piece[0].length;
    }
    if (at === start) break;
    // zsh expands `=name`; digits before `<<` name a descriptor; a line break inside a word joins its halves.
    if (text[start] === "=" || text[at] === "\\" || (text[at] === "<" && /^\d+$/.test(word))) return undefined;
    words.push(word);
    at += matchAt(BLANKS, text, at)?.[0].length ?? 0;
    at += matchAt(ERRORS_TO_OUTPUT, text, at)?.[0].length ?? 0;
  }
  const [program, ...args] = words;
  if (program === undefined || RESERVED.test(program) || !isEnding(text.slice(at))) return undefined;
  return { program, args, cwd };
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Nothing, `head` or `tail`, or a quoted heredoc with nothing after its first closing line. */
function isEnding(rest: string): boolean {
  const isBlank = (text: string): boolean => !/[^ \t\n]/.test(text);
  const opening = HEREDOC.exec(rest);
  if (!opening) return isBlank(rest) || FILTER.test(rest);
  const delimiter = opening[2] ?? opening[3] ?? opening[4];
  const lines = rest.slice(opening[0].length).split("\n");
  const closing = lines.findIndex((line) => (opening[1] ? line.replace(/^\t+/, "") : line) === delimiter);
  return closing >= 0 && lines.slice(closing + 1).every(isBlank);
}
