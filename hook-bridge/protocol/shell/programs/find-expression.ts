import type { Arg, EntryKind } from "../effects";
import { wildcard } from "../patterns";

export interface Entry {
  /** As `find` prints it. */
  shown: string;
  name: string;
  path: string;
  depth: number;
  kind: EntryKind | undefined;
  pruned?: boolean;
}

export interface Action {
  verb: string;
  command: Arg[];
  /** Filled as the expression is tested. */
  reached: Entry[];
}

type Test = (entry: Entry) => boolean;

export interface Expression {
  test: Test;
  actions: Action[];
  /** The files that `-fprint` and its like write. */
  outputs: Arg[];
  minDepth: number;
  maxDepth: number;
  /** False if some test needs more than names and kinds, as `-mtime` does. */
  understood: boolean;
}

const ALWAYS: Test = () => true;

/** Reads the part of a `find` command that follows its starting points. */
export function readExpression(args: Arg[]): Expression {
  const found = { actions: [] as Action[], outputs: [] as Arg[], minDepth: 0, maxDepth: Infinity };
  let understood = args.every(({ known }) => known);
  let at = 0;
  const peek = (): string => args[at]?.text ?? ")";
  const take = (): string => args[at++]?.text ?? "";

  function either(): Test {
    const groups: Test[][] = [[]];
    while (peek() !== ")") {
      if (!/^-or?$/.test(peek())) groups.at(-1)?.push(primary(take()));
      else if (take()) groups.push([]);
    }
    take();
    return (entry) => groups.some((tests) => tests.every((test) => test(entry)));
  }

  function action(verb: string): Test {
    const start = at;
    const isEnd = (): boolean => peek() === ";" || (peek() === "+" && args[at - 1]?.text === "{}");
    if (/^-(exec|ok)/.test(verb)) while (at < args.length && !isEnd()) at++;
    const added: Action = { verb, command: args.slice(start, at), reached: [] };
    if (at > start) take();
    // A command's exit status decides whether the next action runs.
    if (found.actions.at(-1)?.command.length) understood = false;
    found.actions.push(added);
    return (entry) => added.reached.push(entry) > 0;
  }

  function primary(word: string): Test {
    if (word === "(") return either();
    if (word === "!" || word === "-not") {
      const test = primary(take());
      return (entry) => !test(entry);
    }
    if (/^-i?(name|path|wholename)$/.test(word)) {
      const fold = (text: string): string => (word.startsWith("-i") ? text.toLowerCase() : text);
      const matches = wildcard(fold(take()));
      return (entry) => matches(fold(/^-i?name/.test(word) ? entry.name : entry.shown));
    }
    if (word === "-type" && /^[fd]$/.test(peek())) {
      const kind = take() === "f" ? "file" : "folder";
      return (entry) => entry.kind === kind;
    }
    if (word === "-prune") return (entry) => (entry.pruned = true);
    if (/^-(delete|print0?|(exec|ok)(dir)?)$/.test(word)) return action(word);
    if (word === "-maxdepth") found.maxDepth = Number(take());
    else if (word === "-mindepth") found.minDepth = Number(take());
    else if (/^-f(print|ls)/.test(word)) found.outputs.push(...args.slice(at, ++at));
    else if (!/^-(a|and|depth|true)$/.test(word)) understood = false;
    return ALWAYS;
  }

  const whole = either();
  const print = found.actions.length === 0 ? action("-print") : ALWAYS;
  return { ...found, understood, test: (entry) => whole(entry) && print(entry) };
}
