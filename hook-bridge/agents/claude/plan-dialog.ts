// ExitPlanMode: PermissionRequest while its dialog is up, PostToolUse once it is accepted.
import { Call } from "../../gate/call";
import { planAccepted, planCarriedOver, planShown, type AcceptedPlan } from "../../gate/person/plan-dialog";
import { PASS, type Verdict } from "../../gate/verdict";
import { textField, type HookOutput } from "../hook-io";
import { allowed, denied } from "../permission";
import type { Payload } from "./payload";
import { rivalHookFile } from "./rival-hooks";

export async function dialogOpened(call: Call, payload: Payload): Promise<HookOutput> {
  const { tool_input } = payload;
  const text = textField(tool_input, "plan");
  if (!text?.trim()) return undefined;
  const planFile = textField(tool_input, "planFilePath") ?? "the plan that was shown";
  const answer = await planShown(call, { text, planFile, turn: textField(payload, "prompt_id") });
  if (!answer) return undefined;
  // Without every field of the input, the client leaves the dialog open.
  return answer.approved ? allowed(tool_input) : denied(answer.reason);
}

/** The plan comes from this call's own payload, never from the newest file in the plans folder. */
export async function dialogAccepted(call: Call, { tool_response, tool_input }: Payload): Promise<Verdict> {
  const text = textField(tool_response, "plan") ?? textField(tool_input, "plan");
  if (!text?.trim()) return PASS;
  return planAccepted(call, { text, rivalHook: rivalHookOf(call) });
}

/** "Yes, clear context" fires no PostToolUse: the session ends, and the next one starts with the plan. */
export function dialogCarriedOver(call: Call): Promise<Verdict> {
  return planCarriedOver(call, { rivalHook: rivalHookOf(call) });
}

/** If our own PermissionRequest hook ran, no earlier hook had answered. */
function rivalHookOf(call: Call): AcceptedPlan["rivalHook"] {
  return (roots, wasShown) =>
    rivalHookFile(call, roots, wasShown ? ["PermissionRequest"] : ["PermissionRequest", "PreToolUse"]);
}
