import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import type { Environment } from "../../protocol/environment";
import { refusal } from "../../protocol/refusal";
import { GIT_FAILED } from "../../protocol/refusals/files";
import { runtime } from "../../runtime/runtime";

/** For a question that git may answer by failing, such as whether a commit exists. Undefined if it does fail. */
export function git(cwd: string, args: string[], input?: string, variables?: Environment): string | undefined {
  const { status, stdout } = run(cwd, args, input, variables);
  return status === 0 ? stdout : undefined;
}

/** For an answer that must be had. If git is missing, slow or refuses, the refusal says so. */
export function requireGit(cwd: string, args: string[], input?: string, variables?: Environment): string {
  const { status, stdout, stderr, error, signal } = run(cwd, args, input, variables);
  if (status === 0) return stdout;
  const why = error?.message ?? (stderr.trim().split("\n", 1).join("") || `exit ${signal ?? status}`);
  throw refusal(GIT_FAILED, { command: args.find((word) => /^[a-z][a-z-]*$/.test(word)) ?? "", folder: cwd, why });
}

/** The items of an answer that was asked for with `-z`. */
export function itemsOf(output: string): string[] {
  return output === "" ? [] : output.slice(0, -1).split("\0");
}

/** It never touches the index. */
function run(cwd: string, args: string[], input?: string, variables?: Environment): SpawnSyncReturns<string> {
  return spawnSync("git", args, {
    cwd,
    input,
    encoding: "utf8",
    env: { ...runtime().env, GIT_OPTIONAL_LOCKS: "0", ...variables },
    timeout: 20_000,
    maxBuffer: 64 * 1024 * 1024,
    windowsHide: true,
  });
}
