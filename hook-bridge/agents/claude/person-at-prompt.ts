// Whether a hook's `ask` leads to a prompt that only a person can answer.
import type { HookReader } from "../../gate/agent";
import type { Payload } from "./payload";

/** In the others the prompt is skipped or refused, or no code is written. */
const PROMPTING_MODES = ["default", "acceptEdits", "auto"];

/** Another hook's `allow` before the call does not beat an `ask`, so only one at the prompt itself could answer. */
export async function promptsPerson(payload: Payload, reader: HookReader, roots: string[]): Promise<boolean> {
  const { permission_mode: mode = "", tool_name: tool = "", hook_event_name: event } = payload;
  if (!PROMPTING_MODES.includes(mode) || event === "PreSkillShellCommand") return false;
  return (await import("./rival-hooks")).rivalHookFile(reader, roots, ["PermissionRequest"], tool) === undefined;
}
