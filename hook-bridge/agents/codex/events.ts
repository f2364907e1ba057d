// Leads each of Codex's events to the gate.
import * as z from "zod/mini";
import type { Caller } from "../../gate/agent";
import { Call } from "../../gate/call";
import { denyUnchecked, reportFailure, tellFailedStart } from "../../gate/failure";
import { beforeToolCall } from "../../gate/mcp";
import { afterShell } from "../../gate/sandbox/errands";
import { afterCommand } from "../../gate/shell/after-command";
import { endPrompts } from "../../gate/turns/asks";
import { unlessBroken, withNews } from "../../gate/turns/news";
import { turnEnds } from "../../gate/turns/stop";
import { turnStarts } from "../../gate/turns/turn-start";
import { PASS, tell, withContext, type Verdict } from "../../gate/verdict";
import { afterWrites } from "../../gate/writes/after-write";
import { beforeWrites } from "../../gate/writes/file-gate";
import { patchWrites } from "../../protocol/shell/apply-patch";
import { PLATFORM } from "../../runtime/machine";
import { eventOfRole, mcpToolOf, readPayload, textField, type HookInput, type HookOutput } from "../hook-io";
import { beforeCommandOffPath } from "../off-path";
import { replyTo } from "../reply";

const text = z.optional(z.string());
const payloadSchema = z.looseObject({
  hook_event_name: z.string(),
  session_id: text,
  cwd: text,
  workspace_cwd: text,
  agent_id: text,
  tool_name: text,
  tool_use_id: text,
  parent_tool_use_id: text,
});
type Payload = z.infer<typeof payloadSchema>;

/** The shell tool is called Bash on every system. */
const DIALECT = PLATFORM === "win32" ? "powershell" : "bash";

export async function answerCodex(hook: HookInput): Promise<HookOutput> {
  const { input, role } = hook;
  let payload: Payload = { hook_event_name: eventOfRole(role) };
  try {
    payload = readPayload(input, payloadSchema);
    const call = new Call(callerOf(payload, hook), hook);
    if (role === "wait") return void (await (await import("./wake")).wakeCodex(call));
    const { hook_event_name: event, tool_name: tool, tool_input: given } = payload;
    if (event === "PermissionRequest") return await (await import("./prompts")).codexAsks(call, tool ?? "", given);
    const verdict = await verdictOn(call, payload);
    if (tool) unlessBroken(() => endPrompts(call));
    return reply(payload, payload.tool_name ? withNews(call, verdict) : verdict);
  } catch (error) {
    return reply(payload, failed(new Call(callerOf(payload, hook), hook), payload, role, error));
  }
}

function callerOf({ session_id, cwd = ".", workspace_cwd, agent_id }: Payload, { agent, env }: HookInput): Caller {
  // Codex does not say whether a person is at it, so a session that we start is given this.
  const isStarted = env.PACE_UNATTENDED === "1";
  return {
    agent,
    session: session_id,
    cwd,
    startedIn: workspace_cwd ?? cwd,
    attended: !isStarted,
    background: isStarted,
    subagent: agent_id,
    teammate: undefined,
    planMode: undefined,
    shell: DIALECT,
  };
}

async function verdictOn(call: Call, payload: Payload): Promise<Verdict> {
  switch (payload.hook_event_name) {
    case "PreToolUse":
      return beforeTool(call, payload);
    case "PostToolUse":
      return afterTool(call, payload);
    case "Stop":
      return turnEnds(call, { lastMessage: textField(payload, "last_assistant_message") ?? "", busy: false });
    case "UserPromptSubmit":
      return turnStarts(call, { prompt: textField(payload, "prompt") ?? "", carriesOn: false });
    case "SessionStart": {
      const start = { onPath: true, compacted: textField(payload, "source") === "compact" };
      return (await import("../../gate/turns/session-start")).sessionStarts(call, start);
    }
    default:
      return (await import("./occasional-events")).occasionalCodexVerdict(call, payload.hook_event_name);
  }
}

async function beforeTool(
  call: Call,
  { tool_name: tool, tool_input, tool_use_id: id = "call" }: Payload,
): Promise<Verdict> {
  const command = textField(tool_input, "command");
  if (tool === "apply_patch") {
    if (command === undefined) throw new Error("The apply_patch call holds no patch that can be read.");
    return beforeWrites(call, id, patchWrites(command));
  }
  const mcpTool = mcpToolOf(tool ?? "");
  if (mcpTool !== undefined) return beforeToolCall(call, { id, tool: mcpTool, input: tool_input });
  if (tool !== "Bash" || command === undefined) return PASS;
  return beforeCommandOffPath(call, { id, command, dialect: DIALECT, mayRunOn: true });
}

async function afterTool(call: Call, payload: Payload): Promise<Verdict> {
  const { tool_name: tool, tool_input, tool_use_id: id = "call", parent_tool_use_id: shellCall } = payload;
  const end = { durationMs: undefined, background: false };
  const command = textField(tool_input, "command") ?? "";
  if (tool === "Bash") {
    return afterShell(call, {
      id,
      command,
      dialect: DIALECT,
      ...end,
      output: textField(payload, "tool_response") ?? "",
    });
  }
  if (tool !== "apply_patch") return afterCommand(call, id, end);
  // A patch that was typed into the shell is applied by Codex itself, and the shell call has no end of its own.
  const typed = shellCall === undefined ? PASS : await afterCommand(call, shellCall, end);
  const applied = await afterWrites(call.afresh(), id, patchWrites(command));
  return withContext(typed, applied.context);
}

/** Codex lets a call through on any reply that it does not know, and knows `allow` only with a new command. */
function reply({ hook_event_name: event }: Payload, verdict: Verdict): HookOutput {
  const { decision, command } = verdict;
  if (decision === "deny") return replyTo(event, verdict);
  if (command === undefined) return replyTo(event, tell(verdict.context, verdict.message));
  return replyTo(event, { ...verdict, decision: "allow" });
}

/** Only patches fail closed. The shell stays open for repairs, unless the command could not even be read. */
function failed(call: Call, payload: Payload, role: string | undefined, error: unknown): Verdict {
  const { hook_event_name: event, tool_name: tool = "apply_patch" } = payload;
  const failure = reportFailure(call, event, error);
  if (failure === undefined) return PASS;
  if (event === "PreToolUse" && (role === "gate" || tool === "apply_patch")) {
    return denyUnchecked(failure);
  }
  return event === "SessionStart" ? tellFailedStart(failure) : PASS;
}
