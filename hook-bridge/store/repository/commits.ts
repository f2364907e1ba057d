// What a repository's commits hold. An undefined commit is the empty tree.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "../../runtime/runtime";
import { git, itemsOf, requireGit } from "./git";

export function hasCommit(checkout: string, commit: string | undefined): boolean {
  return commit === undefined || git(checkout, ["cat-file", "-e", commit]) !== undefined;
}

/** The files that differ between two commits. */
export function filesBetween(checkout: string, from: string | undefined, to: string | undefined): string[] {
  if (from === to) return [];
  const commits = [from, to].filter((commit) => commit !== undefined);
  const command = commits.length === 2 ? ["diff-tree", "--no-renames"] : ["ls-tree"];
  return itemsOf(requireGit(checkout, [...command, "-r", "-z", "--name-only", ...commits]));
}

/** Those of `files` that git stores with LF, and takes for unchanged with CRLF too. */
export function withFreeLineEnds(checkout: string, files: string[]): string[] {
  if (files.length === 0) return [];
  const converts = /^(?:true|input|yes|on|1)$/im.test(git(checkout, ["config", "core.autocrlf"]) ?? "");
  const listed = requireGit(checkout, ["--literal-pathspecs", "ls-files", "--eol", "-z", "--", ...fewOf(files)]);
  return itemsOf(listed).flatMap((entry) => {
    const [, attributes, file] = /^i\/lf +\S+ +attr\/(\S*)[^\t]*\t(.*)/s.exec(entry) ?? [];
    return file !== undefined && (attributes === "" ? converts : attributes !== "-text") ? [file] : [];
  });
}

/**
 * Gives `read` each of `files` as a checkout of `commit` would have it, line ends and filters included. The path does
 * not exist for a file that the commit lacks.
 */
export function readCommitted<Result>(
  checkout: string,
  commit: string,
  files: string[],
  read: (path: string) => Result,
): Map<string, Result> {
  const wanted = new Set(files);
  const listed = requireGit(checkout, ["--literal-pathspecs", "ls-tree", "-r", "-z", commit, "--", ...fewOf(files)]);
  const entries = itemsOf(listed).filter((entry) => wanted.has(entry.slice(entry.indexOf("\t") + 1)));
  const folder = mkdtempSync(join(tempFolder(), "pace-"));
  const own = ["-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", `core.hooksPath=${folder}`];
  const run = (args: string[], input?: string): string =>
    requireGit(checkout, [...own, ...args], input, { GIT_INDEX_FILE: join(folder, "index") });
  try {
    if (entries.length > 0) {
      run(["update-index", "-z", "--index-info"], `${entries.join("\0")}\0`);
      run(["checkout-index", "-a", `--prefix=${folder}/files/`]);
    }
    return new Map(files.map((file) => [file, read(join(folder, "files", file))]));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A command line has room for only so many paths. With none, git lists all. */
function fewOf(files: string[]): string[] {
  return files.length > 50 ? [] : files;
}
