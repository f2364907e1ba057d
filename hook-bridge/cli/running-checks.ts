// What the two commands that run a plan's checks have in common.
import type { Environment } from "../protocol/environment";
import { runtime } from "../runtime/runtime";
import { CHECK_TIMEOUT_MS } from "../store/repository/run-checks";
import { UsageError, type CommandRun } from "./command";
import { errandPostFor, type ErrandPost } from "./sandbox";

export const TIMEOUT_FLAG = { value: "SECONDS", help: `The limit for each check (${CHECK_TIMEOUT_MS / 1000})` };

/** From here on, a signal to end stops the checks, and the command goes on to record that. */
export function limitsOf(run: CommandRun): { env: Environment; timeoutMs: number; signal: AbortSignal } {
  const seconds = Number(run.value("timeout") ?? CHECK_TIMEOUT_MS / 1000);
  if (!(seconds > 0 && seconds <= 86_400)) throw new UsageError("--timeout takes a number of seconds, up to 86400.");
  const interruption = new AbortController();
  runtime().onInterrupt(() => interruption.abort());
  return { env: run.env, timeoutMs: seconds * 1000, signal: interruption.signal };
}

/**
 * Undefined if `write` could write the store. In a sandbox the checks still run here, and the notice comes at once,
 * since they may go on in the background.
 */
export async function postIfSandboxed(run: CommandRun, write: () => Promise<void>): Promise<ErrandPost | undefined> {
  try {
    await write();
  } catch (error) {
    const post = errandPostFor(run, error);
    if (!post) throw error;
    run.print(post.notice);
    return post;
  }
}
