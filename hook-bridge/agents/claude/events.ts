// Leads each of Claude Code's events to the gate.
import { Call } from "../../gate/call";
import { denyUnchecked, failureText, reportFailure, tellFailedStart } from "../../gate/failure";
import { beforeToolCall } from "../../gate/mcp";
import { afterShell } from "../../gate/sandbox/errands";
import { afterCommand } from "../../gate/shell/after-command";
import type { ShellCommand } from "../../gate/shell/command";
import { beforeCommand } from "../../gate/shell/shell-gate";
import { endPrompts, keepGateQuestion } from "../../gate/turns/asks";
import { unlessBroken, withNews } from "../../gate/turns/news";
import { turnEnds } from "../../gate/turns/stop";
import { turnStarts } from "../../gate/turns/turn-start";
import { deny, PASS, tell, type Verdict } from "../../gate/verdict";
import { afterWrites } from "../../gate/writes/after-write";
import { beforeWrites } from "../../gate/writes/file-gate";
import { eventOfRole, mcpToolOf, readPayload, textField, type HookInput, type HookOutput } from "../hook-io";
import { beforeCommandOffPath } from "../off-path";
import { replyTo } from "../reply";
import { callerOf } from "./caller";
import { putPaceOnPath } from "./environment";
import {
  commandEndOf,
  leavesSandbox,
  outputOf,
  payloadSchema,
  promptedCall,
  turnEndOf,
  writeOf,
  type Payload,
} from "./payload";
import { FILE_TOOLS, SHELL_TOOLS } from "./tools";

export async function answerClaude(hook: HookInput): Promise<HookOutput> {
  const { input, role } = hook;
  let payload: Payload = { hook_event_name: eventOfRole(role) };
  try {
    payload = readPayload(input, payloadSchema);
    const call = new Call(callerOf(payload, hook), hook);
    if (role === "wait") return await wake(call);
    if (payload.hook_event_name === "PermissionRequest")
      return await (await occasional()).permissionRequested(call, payload);
    const verdict = await verdictOn(call, payload);
    if (payload.tool_name) unlessBroken(() => followPrompts(call, payload, verdict));
    const isSkill = payload.hook_event_name === "PreSkillShellCommand";
    return replyTo(
      payload.hook_event_name,
      payload.tool_name && !isSkill ? withNews(call, verdict) : verdict,
      payload.tool_input,
    );
  } catch (error) {
    return replyTo(payload.hook_event_name, failed(new Call(callerOf(payload, hook), hook), payload, role, error));
  }
}

function followPrompts(call: Call, payload: Payload, { decision, reason, command }: Verdict): void {
  const prompted = promptedCall(payload);
  endPrompts(call, payload.hook_event_name === "PreToolUse" ? undefined : prompted);
  const input = command === undefined ? prompted.input : Object.assign({}, prompted.input, { command });
  if (decision === "ask") keepGateQuestion(call, { ...prompted, input }, reason);
}

function occasional(): Promise<typeof import("./occasional-events")> {
  return import("./occasional-events");
}

/** The hook is registered with `asyncRewake`, so a block starts a new turn. */
async function wake(call: Call): Promise<HookOutput> {
  const news = await (await import("../../gate/turns/waiter")).waitForAnswer(call);
  return news === undefined ? undefined : { block: news };
}

async function verdictOn(call: Call, payload: Payload): Promise<Verdict> {
  const { hook_event_name: event, tool_name: tool = "", tool_use_id: id = "call" } = payload;
  if (FILE_TOOLS.includes(tool)) {
    if (event === "PreToolUse") return beforeWrites(call, id, [writeOf(payload)]);
    const found = textField(payload.tool_response, "originalFile");
    return event === "PostToolUse" ? afterWrites(call, id, [writeOf(payload)], found) : PASS;
  }
  if (SHELL_TOOLS.includes(tool)) {
    const command = textField(payload.tool_input, "command");
    const shell: ShellCommand = { id, command: command ?? "", dialect: tool === "PowerShell" ? "powershell" : "bash" };
    if (event === "PostToolUse" || event === "PostToolUseFailure") {
      return afterShell(call, { ...shell, ...commandEndOf(payload), output: outputOf(payload) });
    }
    if (event === "PreSkillShellCommand") return forSkill(await beforeCommand(call, shell));
    if (event !== "PreToolUse" || command === undefined) return PASS;
    // What SessionStart puts on PATH does not reach PowerShell.
    const verdict = await (shell.dialect === "bash" ? beforeCommand : beforeCommandOffPath)(call, shell);
    // To skip the prompt would also be to let the checks out of the sandbox.
    return verdict.decision === "allow" && leavesSandbox(payload) ? { ...verdict, decision: "pass" } : verdict;
  }
  const mcpTool = mcpToolOf(tool);
  if (mcpTool !== undefined) {
    if (event === "PreToolUse") return beforeToolCall(call, { id, tool: mcpTool, input: payload.tool_input });
    return afterCommand(call, id, commandEndOf(payload));
  }
  switch (event) {
    case "Stop":
      return turnEnds(call, turnEndOf(payload));
    case "UserPromptSubmit": {
      const prompt = textField(payload, "prompt") ?? "";
      return turnStarts(call, { prompt, carriesOn: prompt.startsWith("<task-notification>") });
    }
    case "SessionStart": {
      // Also where PACE is off: the project may come on during the session.
      const start = { onPath: putPaceOnPath(call), compacted: textField(payload, "source") === "compact" };
      const cleared = textField(payload, "source") === "clear";
      const plan = cleared ? await (await occasional()).dialogCarriedOver(call) : PASS;
      const brief = await (
        await import("../../gate/turns/session-start")
      ).sessionStarts(cleared ? call.afresh() : call, start);
      return { ...brief, message: plan.message ?? brief.message };
    }
    default:
      return (await occasional()).occasionalVerdict(call, payload);
  }
}

/** A skill's !`command` can only be stopped or let be. No event tells of its end, so it stays open for the turn. */
function forSkill({ decision, reason = "" }: Verdict): Verdict {
  return decision === "deny" || decision === "ask" ? deny(reason) : PASS;
}

/** Only the file tools fail closed. The shell stays open for repairs, unless the command could not even be read. */
function failed(call: Call, payload: Payload, role: string | undefined, error: unknown): Verdict {
  const { hook_event_name: event, tool_name: tool } = payload;
  if (event === "UserPromptExpansion") return deny(`PACE: ${failureText(error)}`);
  const failure = reportFailure(call, event, error);
  if (failure === undefined) return PASS;

  if (event === "PreToolUse" && (role === "gate" || tool === undefined || FILE_TOOLS.includes(tool))) {
    return denyUnchecked(failure);
  }
  if (event === "SessionStart") return tellFailedStart(failure);
  const text = `PACE: ${failure}`;
  return event === "PostToolUse" && tool === "ExitPlanMode" ? tell(text, text) : PASS;
}
