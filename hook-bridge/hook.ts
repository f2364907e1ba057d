// Answers one event of an agent.
import { resolve } from "node:path";
import { finishUpdate } from "./actions/projects/finish-update";
import { AGENTS, HOME_AGENT } from "./agents/all";
import { isRole } from "./agents/wanted-hook";
import type { Environment } from "./protocol/environment";
import type { Runtime } from "./runtime/runtime";
import { markRun } from "./store/files/last-ran";
import { placesOf } from "./store/projects/places";

/** Returns the exit code. */
export async function answerHook(runtime: Runtime, bridgeFolder: string): Promise<number> {
  const { args, env } = runtime;
  const [id, role] = args[0] === undefined || isRole(args[0]) ? [HOME_AGENT.id, args[0]] : args;
  const agent = AGENTS.find((each) => each.id === id);
  if (!agent) {
    runtime.stderr(`PACE: This bridge knows no agent "${id}". Update it, or remove this hook.\n`);
    // Agents take 2 for a denial, which on any other hook could keep a turn from ending.
    return role === "gate" ? 2 : 1;
  }
  // The health check runs the gate too, which says nothing of the agent.
  if (!env.PACE_PROBE) markRun(bridgeFolder, agent.id);
  const input = runtime.readInput().toString();
  // An install that is being tried may yet be taken back.
  const storeError = env.PACE_PROBE ? undefined : await errorOfUpdate(env, bridgeFolder);
  const reply = await agent.answer({ agent, input, env, bridgeFolder, storeError, agents: AGENTS, role });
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
