import type { Arg } from "./effects";

export interface PowerShellCommand {
  /** Each word is a list, as `a, b` is one argument. */
  words: Arg[][];
  redirections: { target: Arg; append: boolean }[];
}

const TOKEN = new RegExp(
  [
    /(?<skip>[^\S\n]+|`\r?\n|<#[^]*?(?:#>|$)|#.*|[\d*]?>&\d)/,
    /(?<comma>,)/,
    /(?<redirection>[\d*]?>>?)/,
    /(?<open>[$@]?\(|@?\{)/,
    /(?<close>[)}])/,
    /(?<end>[;|&\n])/,
    /(?<here>@'\r?\n[^]*?(?:\n'@|$)|@"\r?\n[^]*?(?:\n"@|$))/,
    /(?<word>(?:'[^']*'?|"(?:[^"`]|`[^])*"?|(?:`[^]?|\$\{[^}]*\}?|[^\s'"`;|&(){},>])>*)+)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const PIECE = /'((?:[^']|'')*)'?|"((?:[^"`]|`[^]|"")*)"?|((?:[^'"`]|`[^]?)+)/g;
const EXPANSION = /`([^]?)|\$(?:\{([^}]*)\}?|((?:env:)?\w+)|\()/gi;

/**
 * The commands of a script in the order in which they end. A bracketed part is read as commands of its own, and is
 * an unknown word of the command around it. Words are expanded late, so `variable` sees what earlier commands set.
 */
export function* powerShellCommands(
  source: string,
  variable: (name: string) => string | undefined,
): Generator<PowerShellCommand> {
  const outer: PowerShellCommand[] = [];
  let command: PowerShellCommand = { words: [], redirections: [] };
  let redirection: string | undefined;
  let continued = false;
  for (const { 0: text, groups: token = {} } of source.matchAll(TOKEN)) {
    if (token.redirection) redirection = text;
    if (token.comma) continued = true;
    if (token.word || token.here || token.open) {
      const arg =
        token.word && (redirection || isValue(text, command)) ? expand(text, variable) : { text, known: false };
      if (redirection) command.redirections.push({ target: arg, append: redirection.endsWith(">>") });
      else if (continued) command.words.at(-1)?.push(arg);
      else command.words.push([arg]);
      [redirection, continued] = [undefined, false];
    }
    if (token.open) outer.push(command);
    if (token.end || token.close) yield command;
    if (token.open || token.end || token.close) {
      command = (token.close ? outer.pop() : undefined) ?? { words: [], redirections: [] };
    }
  }
  yield command;
  yield* outer;
}

/** In `$name = word`, the left side is a name, and a bare word on the right is a command. */
function isValue(word: string, { words }: PowerShellCommand): boolean {
  if (words.length === 0) return !/^\$\w+$/.test(word);
  return words.length !== 2 || words[1]?.[0]?.text !== "=" || /^['"$]/.test(word);
}

function expand(word: string, variable: (name: string) => string | undefined): Arg {
  let known = true;
  const text = word.replace(PIECE, (_, single?: string, double?: string, bare?: string) => {
    if (single !== undefined) return single.replaceAll("''", "'");
    return (double ?? bare ?? "").replace(EXPANSION, (_, escaped?: string, braced?: string, name?: string) => {
      const value = escaped ?? variable(braced ?? name ?? "");
      known &&= value !== undefined;
      return value ?? "";
    });
  });
  return { text: known ? text : word, known };
}
