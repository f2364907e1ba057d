// The only list of agents.
import type { AgentId } from "../protocol/agents";
import type { Environment } from "../protocol/environment";
import { refusal } from "../protocol/refusal";
import { UNKNOWN_AGENT } from "../protocol/refusals/setup";
import type { Agent, AgentShell } from "./agent";
import { CLAUDE } from "./claude/agent";
import { CODEX } from "./codex/agent";

export const AGENTS: Agent[] = [CLAUDE, CODEX];

/** One bridge serves every agent, from this one's folder. Its hooks alone name no agent. */
export const HOME_AGENT: Agent = CLAUDE;

export function agentNamed(id: AgentId): Agent {
  const agent = AGENTS.find((each) => each.id === id);
  if (!agent) throw refusal(UNKNOWN_AGENT, { id, known: AGENTS.map((each) => each.id) });
  return agent;
}

/** The shell that has this environment. Later agents come first, because they are often started from the first. */
export function shellOf(env: Environment): AgentShell | undefined {
  return AGENTS.flatMap((agent) => agent.shellOf(env) ?? []).at(-1);
}

/** The same environment, in which `agent` has this folder for its settings. */
export function withFolder(env: Environment, agent: Agent, folder: string): Environment {
  return { ...env, [agent.folderVariable]: folder };
}
