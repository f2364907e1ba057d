// A verdict, in the form that Claude Code takes for each event. Codex takes a part of the same.
import type { Verdict } from "../gate/verdict";
import type { HookOutput } from "./hook-io";

/** `toolInput` is the call's own, of which a new command replaces one field. */
export function replyTo(event: string, verdict: Verdict, toolInput?: unknown): HookOutput {
  const { decision, reason, context, message, command } = verdict;
  const additionalContext = context || undefined;
  if (decision === "pass" && command === undefined) {
    const hookSpecificOutput = additionalContext && { hookEventName: event, additionalContext };
    return context || message ? { json: { systemMessage: message, hookSpecificOutput } } : undefined;
  }
  if (event === "PreToolUse") {
    const hookSpecificOutput = {
      hookEventName: event,
      permissionDecision: decision === "pass" ? undefined : decision,
      permissionDecisionReason: reason,
      updatedInput: command && Object.assign({}, toolInput, { command }),
      additionalContext,
    };
    return { json: { systemMessage: message, hookSpecificOutput } };
  }
  if (event === "Stop") return { block: reason ?? "" };
  // A prompt or a settings change is refused, and the person is shown why.
  return { json: { decision: "block", reason, systemMessage: reason } };
}
