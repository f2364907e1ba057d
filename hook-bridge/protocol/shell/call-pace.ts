// Rewrites a command so that `pace` runs in a shell whose PATH a hook cannot set.
import { powerShellWord, shellWord } from "../words";

/** Text that is data comes first, so that a `pace` inside it is passed over. */
const BASH_PIECE =
  /<<-?[ \t]*['"\\]?([\w.-]+)['"]?.*\n(?:[^]*?\n)??\t*\1$|'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|((?:^|[;&|(])[ \t]*)pace(?=$|[\s;&|)])/gm;
const CALLS_PACE = /(?:^|[;&|({=])\s*pace(?=$|[\s;|)}])/m;
const HEREDOC = /^\s*(pace [^\n<]*?) *<<'(\w+)'\r?\n([^]*?)\r?\n\2\s*$/;

/** Only the word is replaced, so that the client's own rules still recognise each command. */
export function withPaceForBash(command: string, program: string): string {
  return command.replace(BASH_PIECE, (piece, _delimiter, lead?: string) =>
    lead === undefined ? piece : lead + shellWord(program),
  );
}

/** A function, because a batch file would let cmd read the arguments, and Windows PowerShell pipes ASCII by default. */
export function withPaceForPowerShell(command: string, node: string, cli: string): string {
  if (!CALLS_PACE.test(command)) return command;
  const run = `$input | & ${powerShellWord(node)} ${powerShellWord(cli)} @args`;
  return `function pace { $OutputEncoding = [Text.UTF8Encoding]::new($false); ${run} }\n${command}`;
}

/** The skills teach a heredoc, which PowerShell cannot parse. */
export function withHereString(command: string): string {
  const [, call, , text] = HEREDOC.exec(command) ?? [];
  return text === undefined || endsHereString(text) ? command : `@'\n${text}\n'@ | ${call}`;
}

/** PowerShell takes curly quotes for straight ones. */
export function endsHereString(text: string): boolean {
  return /^['\u2018-\u201b]@/m.test(text);
}
