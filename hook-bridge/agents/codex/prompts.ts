import type { Call } from "../../gate/call";
import { promptOpens } from "../../gate/person/prompts";
import type { HookOutput } from "../hook-io";
import { permissionFor, permissionReply } from "../permission";

/** Codex opens its own prompt only after the hook has ended, so the hook waits only where nobody would see that. */
export async function codexAsks(call: Call, tool: string, input: unknown): Promise<HookOutput> {
  const asked = permissionFor(tool, input);
  return permissionReply(await promptOpens(call, { tool, input, asked, waits: call.caller.background }));
}
