import type { Write } from "../write";

export interface ShellCall {
  command: string;
  dialect: "bash" | "powershell";
  cwd: string;
  home: string;
  /** For `$VAR` in targets. A variable that is missing here is unknown, not empty: the shell's profile may set it. */
  env: Record<string, string | undefined>;
}

/** Words are expanded where their value is known; any other keeps its source text. */
export interface SimpleCommand {
  program: string;
  args: string[];
  /** The folder that the call started in, if the command has moved to one that cannot be named. */
  cwd: string;
}

/**
 * git commits, git puts recorded text into the working tree, or packages are installed. `merge`, `pick` and `unstash`
 * come with `restore`: the text is upstream's, or from a commit that the agent chose, or from an older stash.
 */
export const ROUTINES = ["commit", "restore", "merge", "pick", "stash", "unstash", "install"] as const;
export type Routine = (typeof ROUTINES)[number];

export interface ShellEffects {
  /** In the order written, on whichever branch. */
  writes: Write[];
  /** Writes that are certain, to files that cannot be named, as in `grep -l a | xargs sed -i`. */
  unnamed: Write[];
  /** Something may write files that are not in `writes`. */
  opaque: boolean;
  /** What git or a package manager does beside it, which a comparison of the checkout must allow for. */
  routine: Routine[];
  /** Every simple command. A wrapper such as `sudo` is followed by the command that it runs. */
  commands: SimpleCommand[];
  /** Set only when the text is one simple command of literal words, with at most `2>&1` and a quoted heredoc. */
  lone?: SimpleCommand;
}

/** A `linked-folder` is a symlink: paths lead through it, but removing it leaves the folder alone. */
export type EntryKind = "file" | "folder" | "linked-folder";

/** The disk before the command runs. What cannot be read is missing. */
export interface Disk {
  kind(path: string): EntryKind | undefined;
  list(folder: string): string[];
  /** Only a small regular file has text. */
  read(path: string): string | undefined;
}

/** A word after expansion. If only running the command can tell its value, `text` is its source. */
export interface Arg {
  text: string;
  known: boolean;
}

export const literal = (text: string): Arg => ({ text, known: true });

export const valueOf = (arg: Arg | undefined): string | undefined => (arg?.known ? arg.text : undefined);

export const allKnown = (args: Arg[]): string[] | undefined =>
  args.every(({ known }) => known) ? args.map(({ text }) => text) : undefined;

/** What flows through a pipe, if that can be told. It is lazy because most output ends up in no file. */
export type Stream = () => string | undefined;

export const UNKNOWN: Stream = () => undefined;
export const SILENT: Stream = () => "";
