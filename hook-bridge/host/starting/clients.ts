// An installed agent's client, ready to be run.
import type { Agent } from "../../agents/agent";
import { agentNamed, withFolder } from "../../agents/all";
import type { Client } from "../../agents/client";
import { Program } from "../../agents/program";
import { examineAgent } from "../../install/agent-health";
import { installedAgents, layoutOf } from "../../install/layout";
import type { Environment } from "../../protocol/environment";
import { Refusal, refusal } from "../../protocol/refusal";
import { AGENT_NOT_GATED, NO_CLIENT } from "../../protocol/refusals/starting";
import type { StartableAgent } from "../../protocol/views/starting";
import { runtime } from "../../runtime/runtime";
import { realPath } from "../../store/files/disk";
import type { Places } from "../../store/projects/places";
import { environmentFor } from "../places";

export interface FoundClient {
  agent: Agent;
  client: Client;
  program: Program;
}

function installEnvironment({ config }: Places): Environment {
  return environmentFor(runtime().env, config);
}

export async function startableAgents(places: Places, agreed: string[]): Promise<StartableAgent[]> {
  const installed = installedAgents(installEnvironment(places));
  const ids = [...new Set([...agreed, ...installed])].filter((id) => installed.includes(id));
  return Promise.all(
    ids.map(agentNamed).map(async (agent) => {
      const { id, name } = agent;
      return { id, name, agreed: agreed.includes(id), unasked: (await agent.client()).unasked };
    }),
  );
}

export async function findClient(places: Places, id: string): Promise<FoundClient> {
  const agent = agentNamed(id);
  const client = await agent.client();
  const { env } = runtime();
  const { config } = layoutOf(installEnvironment(places), id);
  // A client that is told its usual folder may look for its sign-in somewhere else.
  const isUsual = realPath(agent.configFolder(env, places.home)) === config;
  const program = Program.find(client.program, isUsual ? env : withFolder(env, agent, config), places.home);
  if (!program) throw refusal(NO_CLIENT, { agent: agent.name, program: client.program });
  return { agent, client, program };
}

/** Refuses unless the agent would run the gate in `folder`. */
export async function requireGate(places: Places, id: string, folder: string): Promise<void> {
  const env = installEnvironment(places);
  const { name, hooks, gateRuns, problems } = await examineAgent(env, layoutOf(env, id), [folder]);
  const off = problems.find(({ kind }) => kind === "hooks-disabled-in-project" || kind === "hooks-feature-off");
  if (gateRuns && hooks === "registered" && !off) return;
  const { message = "", sentence } =
    off ?? (hooks === "untrusted" || hooks === "disabled" ? problems[0] : undefined) ?? {};
  throw sentence ? new Refusal({ message, sentence }) : refusal(AGENT_NOT_GATED, { agent: name });
}
