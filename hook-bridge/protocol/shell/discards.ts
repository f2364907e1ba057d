// The git commands that throw away work of which git has no other copy.
import { baseName } from "../paths";
import { literal, type Arg, type SimpleCommand } from "./effects";
import { GIT_OPTIONS } from "./programs/git";
import { readOptions } from "./programs/options";

export interface Discard {
  /** `edits` are what differs from the index, and `changes` what differs from the last commit. */
  of: ("edits" | "changes" | "untracked" | "untracked-folders" | "ignored" | "stash")[];
  /** git's pathspecs, from the folder. None is the whole checkout. */
  paths: string[];
}

export interface DiscardAt extends Discard {
  /** Such as "git reset". */
  command: string;
  /** The first is absolute, and each of the others leads on from the one before. */
  folders: string[];
}

/** What an earlier `git stash` in the same call has put away is not lost. */
export function discardsOf(commands: SimpleCommand[]): DiscardAt[] {
  const saved = new Set<Discard["of"][number]>();
  return gitCommandsOf(commands).flatMap(({ verb, rest, folders }) => {
    if (verb === "stash") for (const kind of savedByStash(rest)) saved.add(kind);
    const discard = discardOf(verb, rest);
    if (!discard) return [];
    if (verb === "worktree") folders.push(rest.findLast(({ text }) => !text.startsWith("-"))?.text ?? "");
    // A word that only running the command can tell may be any file.
    const paths = discard.paths.some((path) => /[$`]|\{\}/.test(path)) ? [] : discard.paths;
    return { command: `git ${verb}`, folders, paths, of: discard.of.filter((kind) => !saved.has(kind)) };
  });
}

/** The reverts and cherry-picks that these begin. */
export function picksOf(commands: SimpleCommand[]): Pick<DiscardAt, "command" | "folders">[] {
  return gitCommandsOf(commands).flatMap(({ verb, rest, folders }) => {
    const begins = /^(?:revert|cherry-pick)$/.test(verb) && !readOptions(rest).has("continue abort skip quit h help");
    return begins ? { command: `git ${verb}`, folders } : [];
  });
}

function gitCommandsOf(commands: SimpleCommand[]): { verb: string; rest: Arg[]; folders: string[] }[] {
  return commands.flatMap(({ program, args, cwd }) => {
    if (!/^git(?:\.exe)?$/i.test(baseName(program))) return [];
    const { operands, values } = readOptions(args.map(literal), GIT_OPTIONS);
    const [{ text: verb } = literal(""), ...rest] = operands;
    return { verb, rest, folders: [cwd, ...values("C").map(({ text }) => text)] };
  });
}

function savedByStash(args: Arg[]): Discard["of"] {
  const { operands, has } = readOptions(args, { valued: "m message" });
  const isWhole =
    operands.length === 0 || operands[0]?.text === "save" || operands.map(({ text }) => text).join() === "push";
  if (!isWhole || has("p patch S staged")) return [];
  return has("u include-untracked a all")
    ? ["edits", "changes", "untracked", "untracked-folders"]
    : ["edits", "changes"];
}

function discardOf(verb: string, args: Arg[]): Discard | undefined {
  const { operands, has } = readOptions(args, { valued: "b B c C orphan s source e exclude" });
  const words = operands.map(({ text }) => text);
  const everything: Discard = { of: ["changes"], paths: [] };
  if (has("p patch i interactive ours theirs h help")) return undefined;
  switch (verb) {
    case "reset":
      return has("hard") ? everything : undefined;
    case "switch":
      return has("f force discard-changes") ? everything : undefined;
    case "checkout": {
      const dashes = args.findIndex(({ text }) => text === "--");
      if (has("f force") && dashes < 0) return everything;
      if (words.length === 0 || has("b B orphan")) return undefined;
      // A branch's name among the paths matches no file.
      const fromCommit = dashes < 0 ? words.length > 1 : words.length > args.length - dashes - 1;
      return dashes < 0 && /[$`]/.test(words.join())
        ? undefined
        : { of: [fromCommit ? "changes" : "edits"], paths: words };
    }
    case "restore":
      if (has("S staged") && !has("W worktree")) return undefined;
      return { of: [has("S staged") ? "changes" : "edits"], paths: words };
    case "clean": {
      if (has("n dry-run") || !has("f force")) return undefined;
      const untracked: Discard["of"] =
        has("d") || words.length > 0 ? ["untracked", "untracked-folders"] : ["untracked"];
      return {
        of: has("X") ? ["ignored"] : has("x") ? [...untracked, "ignored"] : untracked,
        paths: words.length > 0 ? words : ["."],
      };
    }
    case "stash":
      return words[0] === "drop" || words[0] === "clear" ? { of: ["stash"], paths: [] } : undefined;
    case "worktree":
      return words[0] === "remove" && has("f force")
        ? { of: ["changes", "untracked", "untracked-folders"], paths: [] }
        : undefined;
    default:
      return undefined;
  }
}
