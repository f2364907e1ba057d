// Our hooks in Claude Code's settings.json.
import { matchesTool, type RegisteredHook } from "../hook-settings";
import { DAY_SECONDS, MCP_TOOLS, type WantedHook } from "../wanted-hook";
import { FILE_TOOLS, QUESTION_TOOL, SHELL_TOOLS, TODO_TOOLS } from "./tools";

const WAKING = { asyncRewake: true, timeout: DAY_SECONDS };

const HOOKS: WantedHook[] = [
  { event: "PreToolUse", tools: FILE_TOOLS, role: "gate", options: { onFailure: "block" } },
  // The shell stays open when the hook cannot run, so that a broken install can be repaired.
  { event: "PreToolUse", tools: SHELL_TOOLS, role: "shell" },
  { event: "PostToolUse", tools: [...FILE_TOOLS, ...SHELL_TOOLS, ...TODO_TOOLS, "ExitPlanMode", QUESTION_TOOL] },
  { event: "PostToolUseFailure", tools: SHELL_TOOLS },
  { event: "PreToolUse", tools: [MCP_TOOLS], role: "shell" },
  { event: "PostToolUse", tools: [MCP_TOOLS] },
  { event: "PostToolUseFailure", tools: [MCP_TOOLS] },
  { event: "PermissionRequest", options: { timeout: DAY_SECONDS } },
  { event: "PreSkillShellCommand" },
  { event: "UserPromptSubmit" },
  { event: "UserPromptExpansion" },
  { event: "SessionStart" },
  { event: "SubagentStart" },
  { event: "PreCompact" },
  { event: "ConfigChange" },
  { event: "StopFailure" },
  { event: "Interrupt" },
  { event: "SessionEnd" },
  { event: "Stop" },
  // Not on Interrupt, where the client runs such a hook and drops what it says.
  { event: "StopFailure", role: "wait", options: WAKING },
  { event: "Stop", role: "wait", options: WAKING },
];

export function claudeHooks(node: string, entry: string): RegisteredHook[] {
  return HOOKS.map(({ event, tools = [], role, options }) => ({
    event,
    matcher: tools.join("|"),
    hook: { type: "command", command: node, args: role ? [entry, role] : [entry], ...options },
  }));
}

export function gatesWrites({ event, matcher }: RegisteredHook): boolean {
  return event === "PreToolUse" && matchesTool(matcher, "Write");
}
