// A Codex session without the client. It holds each reply to what Codex takes, which lets a call through on any other.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { readReply } from "../../scripts/installed-hooks.mjs";

const OUTPUT_KEYS = [
  "hookEventName",
  "permissionDecision",
  "permissionDecisionReason",
  "updatedInput",
  "additionalContext",
];

export const patchOf = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const marked = (mark, text) => text.replace(/\n$/, "").replace(/^/gm, mark);
export const addFile = (path, text = "export {};\n") => `*** Add File: ${path}\n${marked("+", text)}`;
export const updateFile = (path, from, to) => `*** Update File: ${path}\n@@\n${marked("-", from)}\n${marked("+", to)}`;

export class ScriptedCodex {
  constructor(box) {
    Object.assign(this, { id: randomUUID(), env: box.env, cwd: box.repo, run: box.run });
  }

  fire(event, fields = {}) {
    const { env, cwd } = this;
    const groups = JSON.parse(readFileSync(join(env.CODEX_HOME, "hooks.json"), "utf8")).hooks[event];
    const group = groups.find(({ matcher }) => !matcher || new RegExp(`^(?:${matcher})$`).test(fields.tool_name));
    const input = JSON.stringify({ session_id: this.id, cwd, hook_event_name: event, ...fields });
    const reply = readReply(this.run("sh", ["-c", group.hooks[0].command], { input, env, cwd, encoding: "utf8" }));

    const { hookSpecificOutput: output = {}, ...rest } = reply.json;
    expect(["systemMessage"]).toEqual(expect.arrayContaining(Object.keys(rest)));
    expect(OUTPUT_KEYS).toEqual(expect.arrayContaining(Object.keys(output)));
    expect(output.updatedInput ? ["allow"] : ["deny", undefined]).toContain(output.permissionDecision);
    return { ...reply, command: output.updatedInput?.command };
  }

  /** The gate's answer. Unless it denies, `carryOut` runs, and `after` is the answer of PostToolUse. */
  tool(tool_name, tool_input, carryOut = () => {}) {
    const call = { tool_name, tool_input, tool_use_id: randomUUID() };
    const gate = this.fire("PreToolUse", call);
    if (gate.decision === "deny") return gate;
    const result = carryOut(gate.command ?? tool_input.command);
    return { ...gate, ...result, after: this.fire("PostToolUse", { ...call, tool_response: result?.stdout ?? "" }) };
  }

  bash(command) {
    const options = { cwd: this.cwd, env: { ...this.env, CODEX_SESSION_ID: this.id }, encoding: "utf8" };
    return this.tool("Bash", { command }, (given) => this.run("bash", ["-c", given], options));
  }
}
