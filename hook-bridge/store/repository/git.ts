import { spawnSync } from "node:child_process";
import type { Environment } from "../../protocol/environment";
import { runtime } from "../../runtime/runtime";

/** Runs git without touching its index. Undefined if git is missing, slow or refuses. */
export function git(cwd: string, args: string[], input?: string, variables?: Environment): string | undefined {
  const { status, stdout } = spawnSync("git", args, {
    cwd,
    input,
    encoding: "utf8",
    env: { ...runtime().env, GIT_OPTIONAL_LOCKS: "0", ...variables },
    timeout: 20_000,
    maxBuffer: 64 * 1024 * 1024,
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
}
