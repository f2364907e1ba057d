// Which commands a project's rules forbid. A rule and a command are read by the same parser.
import { ruleOf } from "../../artifacts/rule-line";
import { baseName } from "../../paths";
import type { Disk, ShellCall, SimpleCommand } from "../../shell/effects";
import { readCommand } from "../../shell/read-command";

const NO_DISK: Disk = { kind: () => undefined, list: () => [], read: () => undefined };

/** The words that lead up to another program, beyond the wrappers that the parser follows. */
const LAUNCHER =
  /^(?:npx|pnpx|bunx|uvx|corepack|(?:npm|pnpm|yarn|bun|bundle) (?:exec|dlx|x)|(?:uv|poetry|pipenv|pipx) run|pnpm|yarn|python|py|node|sh|bash|zsh|source|\.|start-process)$/;
/** These take a script as text. */
const SHELL = /^(?:cmd|pwsh|powershell|iex|invoke-expression)$/;
/** Other spellings of a word, by program. */
const ALIASES: Record<string, Record<string, string> | undefined> = {
  npm: {
    i: "install",
    in: "install",
    add: "install",
    un: "uninstall",
    rm: "uninstall",
    remove: "uninstall",
    t: "test",
    "run-script": "run",
    "-g": "--global",
  },
  pnpm: { i: "install", "-g": "--global" },
  bun: { i: "install" },
  git: { "-f": "--force" },
  rm: { "-f": "--force", "-r": "--recursive", "-R": "--recursive" },
};

/** The line of the first rule that forbids these commands. A rule of several, such as `curl | sh`, needs them all. */
export function ruleAgainstCommands(never: string[], commands: SimpleCommand[]): string | undefined {
  const run = commands.flatMap(withLaunched);
  return never.map(ruleOf).find((rule) => {
    // A backslash in a rule is part of a Windows path.
    const wanted = "command" in rule ? commandsIn(rule.command.replace(/\\(?=\w)/g, "/"), "bash") : [];
    return wanted.length > 0 && wanted.every((each) => run.some((command) => matches(each, command)));
  })?.line;
}

export function commandsIn(command: string, dialect: ShellCall["dialect"]): SimpleCommand[] {
  return readCommand({ command, dialect, cwd: "/", home: "~", env: {} }, NO_DISK, "linux").commands;
}

function nameOf({ program }: SimpleCommand): string {
  return baseName(program)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat|ps1)$|@[^@]+$/, "")
    .replace(/^(python|pip)[\d.]+$/, "$1");
}

/** A command, and what it starts: `python -m pip install` is `pip install` too. */
function withLaunched(command: SimpleCommand): SimpleCommand[] {
  const { args, cwd } = command;
  const name = nameOf(command);
  if (SHELL.test(name)) {
    const script = args.slice(args.findIndex((word) => /^(?:\/[ck]|-c|-command|-file)$/i.test(word)) + 1);
    return [command, ...commandsIn(script.join(" "), "powershell").flatMap(withLaunched)];
  }
  const own = LAUNCHER.test(`${name} ${args[0]}`) ? 1 : 0;
  const at = own > 0 || LAUNCHER.test(name) ? args.findIndex((word, index) => index >= own && !isOption(word)) : -1;
  const program = args[at];
  return program === undefined ? [command] : [command, ...withLaunched({ program, args: args.slice(at + 1), cwd })];
}

/** The same program, with the rule's options anywhere, and its other words first and in order. */
function matches(rule: SimpleCommand, command: SimpleCommand): boolean {
  if (!fits(nameOf(rule), nameOf(command))) return false;
  const [wanted, given] = [wordsOf(rule), wordsOf(command)];
  const hasOption = (option: string): boolean =>
    given.some((word) => fits(option, word) || word.startsWith(`${option}=`));
  const operands = wanted.filter((word) => !isOption(word));
  if (operands.at(-1) === "*") operands.pop();
  for (const [index, word] of given.entries()) {
    if (operands[0] === undefined || isOption(word)) continue;
    if (fits(operands[0], word)) operands.shift();
    else if (!mayBeValue(given[index - 1] ?? "", word)) break;
  }
  return operands.length === 0 && wanted.filter(isOption).every(hasOption);
}

/** As `web` is in `npm --prefix web install`. */
function mayBeValue(before: string, word: string): boolean {
  return (isOption(before) && !before.includes("=") && word !== "run") || word.startsWith("+");
}

/** `-rf` is two options. A cmdlet's options are words, in any case. */
function wordsOf(command: SimpleCommand): string[] {
  const name = nameOf(command);
  if (/^(?:get|set|new|remove|invoke|start|stop|install|clear|move|copy|add|publish)-[a-z]+$/.test(name)) {
    return command.args.map((word) => word.toLowerCase());
  }
  const aliases = new Map(Object.entries(ALIASES[name] ?? {}));
  return command.args
    .flatMap((word) => (/^-[a-z]{2,4}$/i.test(word) ? [...word.slice(1)].map((letter) => `-${letter}`) : word))
    .map((word) => aliases.get(word) ?? word);
}

function isOption(word: string): boolean {
  return /^-./.test(word);
}

/** In a rule's word, `*` stands for anything. */
function fits(pattern: string, word: string): boolean {
  const source = pattern.replace(/[\\^$.|?+()[\]{}]/g, "\\$&").replace(/\*+/g, ".*");
  return pattern.includes("*") ? new RegExp(`^${source}$`, "s").test(word) : pattern === word;
}
