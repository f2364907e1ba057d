// Stands in for Claude Code: finds the hooks that settings.json registers for an event, and runs them as it would.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export function registeredHooks(config, { hook_event_name: event, tool_name: tool }) {
  const groups = JSON.parse(readFileSync(join(config, "settings.json"), "utf8")).hooks?.[event] ?? [];
  return groups
    .filter(({ matcher }) => !matcher || !tool || new RegExp(`^(?:${matcher})$`).test(tool))
    .flatMap(({ hooks }) => hooks);
}

/** Runs the hook that Claude Code would wait for. `payload` is an event, or the raw input with `as` for its event. */
export function runHook(payload, { env, cwd, as = payload, run = spawnSync }) {
  const hook = registeredHooks(env.CLAUDE_CONFIG_DIR, as).find(({ asyncRewake }) => !asyncRewake);
  if (!hook) return readReply({ status: 0, stdout: "", stderr: "" });
  const input = typeof payload === "string" ? payload : JSON.stringify(payload);
  return readReply(run(hook.command, hook.args, { input, env, cwd, encoding: "utf8", timeout: 60_000 }));
}

/** `reason` and `context` go to the model, `message` to the person. */
export function readReply({ status, stdout, stderr }) {
  const json = stdout.trim() ? JSON.parse(stdout) : {};
  const output = json.hookSpecificOutput ?? {};
  if (status !== 0 && status !== 2) throw new Error(`The hook ended with ${status}: ${stderr}`);
  return {
    decision:
      status === 2 ? "block" : (output.permissionDecision ?? output.decision?.behavior ?? json.decision ?? "pass"),
    reason: status === 2 ? stderr.trim() : (output.permissionDecisionReason ?? output.decision?.message ?? json.reason),
    context: output.additionalContext,
    message: json.systemMessage,
    silent: status === 0 && stdout === "" && stderr === "",
    json,
  };
}
