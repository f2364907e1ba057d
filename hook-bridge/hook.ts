// Answers one event of an agent.
import { resolve } from "node:path";
import { finishUpdate } from "./actions/projects/finish-update";
import { AGENTS } from "./agents/agents";
import { answerClaude } from "./agents/claude/events";
import { answerCodex } from "./agents/codex/events";
import type { Environment } from "./protocol/environment";
import type { Runtime } from "./runtime/runtime";
import { markRun } from "./store/files/last-ran";
import { placesOf } from "./store/projects/places";

/** Returns the exit code. */
export async function answerHook(runtime: Runtime, bridgeFolder: string): Promise<number> {
  const { args, env } = runtime;
  // Claude Code's hooks name no agent.
  const [answer, role] = args[0] === "codex" ? [answerCodex, args[1]] : [answerClaude, args[0]];
  // The health check runs the gate too, which says nothing of the agent.
  if (!env.PACE_PROBE) markRun(bridgeFolder, args[0] === "codex" ? "codex" : "claude");
  const input = runtime.readInput().toString();
  // An install that is being tried may yet be taken back.
  const storeError = env.PACE_PROBE ? undefined : await errorOfUpdate(env, bridgeFolder);
  const reply = await answer({ input, env, bridgeFolder, storeError, agents: Object.values(AGENTS), role });
  if (reply && "block" in reply) {
    runtime.stderr(`${reply.block}\n`);
    return 2;
  }
  if (reply) runtime.stdout(`${JSON.stringify(reply.json)}\n`);
  return 0;
}

/** Only a call that needs the store fails with it. */
async function errorOfUpdate(env: Environment, bridgeFolder: string): Promise<Error | undefined> {
  try {
    await finishUpdate(placesOf(env, resolve(bridgeFolder, "..", ".."), bridgeFolder));
  } catch (error) {
    if (error instanceof Error) return error;
    throw error;
  }
}
