// `codex exec`, whose process lasts for one turn. Each further turn resumes the session.
import { readFileSync } from "node:fs";
import * as z from "zod/mini";
import { parseJson } from "../../protocol/json";
import { redact } from "../../protocol/redact";
import { refusal, stated } from "../../protocol/refusal";
import * as SAYS from "../../protocol/refusals/starting";
import { clip } from "../../protocol/words";
import type { Client, Launch, Turn } from "../client";
import { hasEnded, interrupt, waitFor, type Program } from "../program";

const NAMES = { agent: "Codex", program: "codex" };

/** Without it the sandbox is read-only, also in a session that is resumed. */
const EXEC = ["exec", "--sandbox", "workspace-write", "--skip-git-repo-check"];

const eventSchema = z.object({
  type: z.string(),
  thread_id: z.optional(z.string()),
  error: z.optional(z.object({ message: z.string() })),
});

export const CODEX_CLIENT: Client = {
  program: NAMES.program,
  unasked: stated(SAYS.UNASKED_IN_SANDBOX, NAMES),
  async start(program, { inWorktree, ...turn }) {
    const launched = await launch(program, turn, inWorktree ? ["--worktree"] : []);
    if (typeof launched === "string") throw failure(launched);
    return launched;
  },
  async resume(program, { session, ...turn }) {
    const launched = await launch(program, turn, ["resume", session]);
    if (typeof launched !== "string") return launched;
    if (/no rollout found/i.test(launched)) return undefined;
    throw /active writer/.test(launched) ? refusal(SAYS.SESSION_HELD, NAMES) : failure(launched);
  },
  stop: (_program, { pid }) => stop(pid),
  opening: (session) => ({ args: ["resume", session], whileRunning: false }),
  endingIn(output) {
    const last = eventsIn(output).findLast(({ type }) => type === "turn.completed" || type === "turn.failed");
    return last && { error: last.error && errorKind(last.error.message) };
  },
};

/** Gives what the program has printed, if it names no session. */
async function launch(program: Program, turn: Turn, args: string[]): Promise<Launch | string> {
  const { folder, prompt: input, outputFile } = turn;
  // Nothing else tells its hooks that nobody is at it.
  const env = { PACE_UNATTENDED: "1" };
  const child = await program.detach([...EXEC, ...args, "--json", "-"], { folder, input, outputFile, env });
  const isOver = (): boolean => child.exitCode !== null || child.signalCode !== null;
  const output = (): string => readFileSync(outputFile, "utf8");
  const named = (): string | undefined => eventsIn(output()).find(({ type }) => type === "thread.started")?.thread_id;
  const end = (): Promise<void> => stop(isOver() ? undefined : child.pid);
  await waitFor(() => named() ?? isOver());
  const session = named();
  if (session !== undefined) return { session, hasFailed: () => Promise.resolve(isOver()), stop: end };
  await end();
  return output();
}

async function stop(pid: number | undefined): Promise<void> {
  if (pid !== undefined) interrupt(pid);
  if (!(await hasEnded(pid))) throw failure(`process ${pid} is still running`);
}

function eventsIn(output: string): z.infer<typeof eventSchema>[] {
  return output.split("\n").flatMap((line) => eventSchema.safeParse(parseJson(line)).data ?? []);
}

/** In the words that `Session.error` has for any agent. */
function errorKind(message: string): string {
  if (/\b401\b|unauthorized|(?:log|sign) ?in again|missing environment variable/i.test(message))
    return "authentication_failed";
  return /\b429\b|(?:rate|usage) limit/i.test(message) ? "rate_limit" : clip(redact(message), 200);
}

function failure(output: string): Error {
  return refusal(SAYS.CLIENT_FAILED, { ...NAMES, why: output.trim().slice(-300) || "no output" });
}
