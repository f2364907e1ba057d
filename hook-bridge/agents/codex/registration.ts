// Our hooks in Codex's hooks.json.
import { powerShellWord, shellWord } from "../../protocol/words";
import { PLATFORM } from "../../runtime/machine";
import { matchesTool, type RegisteredHook } from "../hook-settings";
import { DAY_SECONDS, MCP_TOOLS, type WantedHook } from "../wanted-hook";

const HOOKS: WantedHook[] = [
  { event: "PreToolUse", tools: ["apply_patch"], role: "gate", options: { onFailure: "block" } },
  // The shell stays open when the hook cannot run, so that a broken install can be repaired.
  { event: "PreToolUse", tools: ["Bash", MCP_TOOLS], role: "shell" },
  { event: "PostToolUse", tools: ["apply_patch", "Bash", MCP_TOOLS] },
  { event: "UserPromptSubmit" },
  { event: "SessionStart" },
  { event: "SubagentStart" },
  { event: "PreCompact" },
  { event: "PermissionRequest", options: { timeout: DAY_SECONDS } },
  { event: "Interrupt", options: { timeout: 3 } },
  { event: "SessionEnd", options: { timeout: 3 } },
  { event: "Stop" },
  { event: "Stop", role: "wait", options: { async: true, timeout: DAY_SECONDS } },
];

/** Codex takes no list of arguments, only a line for the shell. */
export function codexHooks(node: string, entry: string): RegisteredHook[] {
  const start =
    PLATFORM === "win32"
      ? `& ${powerShellWord(node)} ${powerShellWord(entry)}`
      : `${shellWord(node)} ${shellWord(entry)}`;
  return HOOKS.map(({ event, tools = [], role, options }) => ({
    event,
    matcher: tools.join("|"),
    hook: { type: "command", command: `${start} codex${role ? ` ${role}` : ""}`, ...options },
  }));
}

export function gatesPatches({ event, matcher }: RegisteredHook): boolean {
  return event === "PreToolUse" && matchesTool(matcher, "apply_patch");
}
