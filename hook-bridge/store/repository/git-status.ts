// What git knows of a checkout's files. None of this writes into `.git`.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "../../runtime/runtime";
import { readOrEmpty } from "../files/disk";
import { git } from "./git";

/** Paths are from the checkout. */
export interface GitStatus {
  /** Undefined before the first commit. */
  head: string | undefined;
  /** Undefined where HEAD is detached. */
  branch: string | undefined;
  /** Tracked files that differ from `head`, and submodules that are at another commit. */
  changed: string[];
  /** Those of them that are just as the index has them, or in conflict. That is how git leaves a file, and no program. */
  staged: string[];
  untracked: string[];
}

const STATUS = "status --porcelain=v2 -z --branch --no-ahead-behind -uall --no-renames --ignore-submodules=none";
/** How many fields stand before the path, for an ordinary entry and for one with a conflict. */
const FIELDS: Record<string, number> = { 1: 8, u: 10 };

/** Undefined without git. A submodule's files are the checkout's own. */
export function gitStatus(checkout: string): GitStatus | undefined {
  const output = existsSync(join(checkout, ".git")) ? git(checkout, STATUS.split(" ")) : undefined;
  if (output === undefined) return undefined;
  // The untracked come last, and may be tens of thousands, so they are cut apart in one step.
  const untracked = output.slice(0, -1).split("\0? ");
  const entries = untracked.shift()?.split("\0") ?? [];
  // Git puts a word in brackets where there is no commit, or no branch.
  const [head, branch] = entries.slice(0, 2).map((line) => /^# branch\.\w+ ([^(].*)/.exec(line)?.[1]);
  const status: GitStatus = { head, branch, changed: [], staged: [], untracked: [] };
  const addInner = (folder: string): void => {
    const inner = isWorktree(join(checkout, folder)) ? undefined : gitStatus(join(checkout, folder));
    for (const list of ["changed", "staged", "untracked"] as const) {
      for (const file of inner?.[list] ?? []) status[list].push(`${folder}/${file}`);
    }
  };

  for (const entry of entries) {
    const count = FIELDS[entry.charAt(0)];
    if (!count) continue;
    const fields = entry.split(" ");
    const [submodule = "", path] = [fields[2], fields.slice(count).join(" ")];
    if (submodule.startsWith("S")) addInner(path);
    if (!submodule.startsWith("S.")) status.changed.push(path);
    if (/^(?:u|1 .\.)/.test(entry)) status.staged.push(path);
  }
  if (!output.includes("/\0")) return { ...status, untracked: status.untracked.concat(untracked) };
  // Git names a repository inside this one by its folder.
  for (const path of untracked) {
    if (path.endsWith("/")) addInner(path.slice(0, -1));
    else status.untracked.push(path);
  }
  return status;
}

/** A worktree that lies inside a checkout is a checkout of its own. */
function isWorktree(folder: string): boolean {
  return /[\\/]worktrees[\\/][^\\/]+$/.test(readOrEmpty(join(folder, ".git")).trim());
}

/** The files that differ between two commits. Undefined if git no longer has one of them. */
export function filesBetween(checkout: string, from: string | undefined, to: string | undefined): string[] | undefined {
  if (from === to) return [];
  const commits = [from, to].filter((commit) => commit !== undefined);
  const command = commits.length === 2 ? ["diff-tree", "--no-renames"] : ["ls-tree"];
  return git(checkout, [...command, "-r", "-z", "--name-only", ...commits])
    ?.split("\0")
    .filter(Boolean);
}

const MOST_MOVES = 50;

/**
 * The files of the commits that were made here since HEAD was `head`, and not by a pull, a rebase or a switch. `base` is the
 * commit before the first that has the file, and `stands` says that git has not changed it after the last.
 */
export function committedSince(
  checkout: string,
  head: string | undefined,
  since: number,
): Map<string, { base?: string; stands: boolean }> {
  const reflog = git(checkout, ["reflog", `-${MOST_MOVES}`, "--date=unix", "--format=%H %gd %gs"]) ?? "";
  const moves = [...reflog.matchAll(/^(\w+) \S*\{(\d+)\} (commit)?/gm)];
  const found = new Map<string, { base?: string; stands: boolean }>();
  for (const [index, [, commit, seconds, isCommit]] of moves.entries()) {
    if (commit === head || Number(seconds) < Math.floor(since / 1000)) break;
    if (!isCommit) continue;
    const base = moves[index + 1]?.[1];
    const later = new Set(filesBetween(checkout, commit, moves[0]?.[1]));
    for (const file of filesBetween(checkout, base, commit) ?? []) {
      found.set(file, { base, stands: found.get(file)?.stands ?? !later.has(file) });
    }
  }
  return found;
}

/** Those of `files` that git stores with LF, and takes for unchanged with CRLF too. */
export function withFreeLineEnds(checkout: string, files: string[]): string[] {
  if (files.length === 0) return [];
  const converts = /^(?:true|input|yes|on|1)$/im.test(git(checkout, ["config", "core.autocrlf"]) ?? "");
  const listed = git(checkout, ["--literal-pathspecs", "ls-files", "--eol", "-z", "--", ...files]) ?? "";
  return listed.split("\0").flatMap((entry) => {
    const [, attributes, file] = /^i\/lf +\S+ +attr\/(\S*)[^\t]*\t(.*)/s.exec(entry) ?? [];
    return file !== undefined && (attributes === "" ? converts : attributes !== "-text") ? [file] : [];
  });
}

/**
 * Gives `read` each of `files` as a checkout of `commit` would have it, line ends and filters included. The path does
 * not exist for a file that the commit lacks. Undefined if git could not tell.
 */
export function readCommitted<Result>(
  checkout: string,
  commit: string,
  files: string[],
  read: (path: string) => Result,
): Map<string, Result> | undefined {
  const folder = mkdtempSync(join(tempFolder(), "pace-"));
  const env = { GIT_INDEX_FILE: join(folder, "index") };
  const own = ["-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", `core.hooksPath=${folder}`];
  try {
    const listed = git(checkout, ["ls-tree", "-r", "-z", commit]);
    const wanted = new Set(files);
    const entries = listed?.split("\0").filter((entry) => wanted.has(entry.slice(entry.indexOf("\t") + 1)));
    if (!entries) return undefined;
    const run = (args: string[], input?: string): boolean => git(checkout, [...own, ...args], input, env) !== undefined;
    const written =
      entries.length === 0 ||
      (run(["update-index", "-z", "--index-info"], `${entries.join("\0")}\0`) &&
        run(["checkout-index", "-a", `--prefix=${folder}/files/`]));
    return written ? new Map(files.map((file) => [file, read(join(folder, "files", file))])) : undefined;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
