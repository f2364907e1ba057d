// A permission prompt, as both agents pass it to a hook and take its answer.
import type { Asked, Reply } from "../protocol/schemas/ask";
import type { HookOutput } from "./hook-io";

/** Every field of the input, since the person allows all of it. */
export function permissionFor(tool: string, input: unknown): Asked {
  const entries: [string, unknown][] = Object.entries(input instanceof Object ? input : { input });
  const fields = entries.map(([name, value]) => {
    return { name, value: typeof value === "string" ? value : (JSON.stringify(value, undefined, 2) ?? "") };
  });
  return { kind: "permission", tool, fields };
}

export function permissionReply(reply: Reply | undefined): HookOutput {
  if (reply?.kind === "allow") return allowed();
  if (reply?.kind !== "deny") return undefined;
  return denied(`The person refused this in Obsidian.${reply.reason && ` They said: ${reply.reason}`}`);
}

export function allowed(updatedInput?: unknown): HookOutput {
  return decided({ behavior: "allow", updatedInput });
}

export function denied(message: string): HookOutput {
  return decided({ behavior: "deny", message });
}

function decided(decision: object): HookOutput {
  return { json: { hookSpecificOutput: { hookEventName: "PermissionRequest", decision } } };
}
