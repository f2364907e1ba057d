// Answers one event of an agent.
import { AGENTS } from "./agents/agents";
import { answerClaude } from "./agents/claude/events";
import { answerCodex } from "./agents/codex/events";
import type { Runtime } from "./runtime/runtime";
import { markRun } from "./store/files/last-ran";

/** Returns the exit code. */
export async function answerHook(runtime: Runtime, bridgeFolder: string): Promise<number> {
  const { args, env } = runtime;
  // Claude Code's hooks name no agent.
  const [answer, role] = args[0] === "codex" ? [answerCodex, args[1]] : [answerClaude, args[0]];
  // The health check runs the gate too, which says nothing of the agent.
  if (!env.PACE_PROBE) markRun(bridgeFolder, args[0] === "codex" ? "codex" : "claude");
  const input = runtime.readInput().toString();
  const reply = await answer({ input, env, bridgeFolder, agents: Object.values(AGENTS), role });
  if (reply && "block" in reply) {
    runtime.stderr(`${reply.block}\n`);
    return 2;
  }
  if (reply) runtime.stdout(`${JSON.stringify(reply.json)}\n`);
  return 0;
}
