// What every adapter takes from the hook's process, and gives back to it.
import * as z from "zod/mini";
import type { GatedAgent, HookProcess } from "../gate/agent";

const PAYLOAD_LIMIT_BYTES = 32 * 1024 * 1024;

export interface HookInput extends HookProcess {
  /** The one that the hook was registered for. */
  agent: GatedAgent;
  /** Standard input. */
  input: string;
  /** The argument that the hook was registered with. */
  role: string | undefined;
}

/** A verdict as the agent reads it: JSON on standard output, or `block` on standard error with exit code 2. Undefined lets the call through in silence. */
export type HookOutput = { json: object } | { block: string } | undefined;

/** `gate` and `shell` are registered for PreToolUse, so that event is known even if the payload cannot be read. */
export function eventOfRole(role: string | undefined): string {
  return role === "gate" || role === "shell" ? "PreToolUse" : "";
}

export function readPayload<Payload>(input: string, schema: z.ZodMiniType<Payload>): Payload {
  if (Buffer.byteLength(input) > PAYLOAD_LIMIT_BYTES) throw new Error("The hook's payload is over the limit of 32 MB.");
  const payload = schema.safeParse(JSON.parse(input.trim())).data;
  if (!payload) throw new Error("The hook's payload is not an event that can be read.");
  return payload;
}

/** One text field of a payload, or of an object in it. */
export function textField(value: unknown, name: string): string | undefined {
  return z.object({ [name]: z.string() }).safeParse(value).data?.[name];
}

/** One list of a payload, or of an object in it. */
export function listField(value: unknown, name: string): unknown[] {
  return z.object({ [name]: z.array(z.unknown()) }).safeParse(value).data?.[name] ?? [];
}

/** The tool's own name, if this is the name that either agent gives to an MCP server's tool. */
export function mcpToolOf(name: string): string | undefined {
  return /^mcp__.+?__(.+)$/.exec(name)?.[1];
}
