// Whoever in Claude Code makes a call, as the gate knows them.
import type { Caller } from "../../gate/agent";
import type { HookInput } from "../hook-io";
import { claudeStartedIn } from "./environment";
import type { Payload } from "./payload";
import { promptsPerson } from "./person-at-prompt";

export function callerOf(payload: Payload, { agent, env }: HookInput): Caller {
  const cwd = payload.cwd ?? claudeStartedIn(env) ?? ".";
  // An older client does not say, and is taken to have a person at it.
  const attended = env.CLAUDE_CODE_SESSION_ATTENDED !== "0";
  // A teammate in a process of its own has a type, a session of its own, and nobody at it.
  const inOwnProcess = payload.agent_type !== undefined && payload.agent_id === undefined && !attended;
  return {
    agent,
    session: payload.session_id,
    cwd,
    startedIn: claudeStartedIn(env) ?? cwd,
    attended,
    // A `claude -p` that such a session starts inherits the folder, and has another entry point.
    background: Boolean(env.CLAUDE_JOB_DIR) && env.CLAUDE_CODE_ENTRYPOINT === "cli",
    promptsPerson: (reader, roots) => promptsPerson(payload, reader, roots),
    pid: Number(env.CLAUDE_PID) || undefined,
    subagent: payload.agent_id,
    teammate: env.CLAUDE_CODE_TEAM_NAME ? "advised" : inOwnProcess ? "gated" : undefined,
    planMode: payload.permission_mode === "plan" ? { exitTool: "ExitPlanMode" } : undefined,
    shell: env.CLAUDE_CODE_USE_POWERSHELL_TOOL === "1" ? "powershell" : "bash",
  };
}
