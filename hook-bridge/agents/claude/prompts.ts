// PermissionRequest, which runs while one of Claude Code's dialogs is up.
import { join } from "node:path";
import * as z from "zod/mini";
import type { Call } from "../../gate/call";
import { promptOpens } from "../../gate/person/prompts";
import { parseJson } from "../../protocol/json";
import { choiceSchema } from "../../protocol/schemas/ask";
import { textField, type HookOutput } from "../hook-io";
import { allowed, permissionFor, permissionReply } from "../permission";
import { promptedCall, type Payload } from "./payload";
import { dialogOpened } from "./plan-dialog";
import { QUESTION_TOOL } from "./tools";

const questionsSchema = z.object({ questions: z.array(choiceSchema) });

export async function permissionRequested(call: Call, payload: Payload): Promise<HookOutput> {
  const { tool_name: tool = "", tool_input: input } = payload;
  if (tool === "ExitPlanMode") return dialogOpened(call, payload);
  const choices = tool === QUESTION_TOOL ? questionsSchema.safeParse(input).data?.questions : undefined;
  const reply = await promptOpens(call, {
    ...promptedCall(payload),
    asked: choices ? { kind: "choices", choices } : permissionFor(tool, input),
    // A subagent's dialog may not open until the hooks have ended.
    waits: call.caller.background || call.caller.subagent === undefined,
    isOver: dialogWatch(call),
  });
  if (!choices || reply?.kind !== "answers") return permissionReply(reply);
  const answers = Object.fromEntries(choices.map(({ question }, index) => [question, reply.answers[index]]));
  return allowed(Object.assign({}, input, { answers }));
}

/** No hook tells of an answer in the terminal until the call has run. The file behind `claude agents` does. */
function dialogWatch(call: Call): () => boolean {
  const file = join(call.configFolder, "sessions", `${call.client}.json`);
  let wasWaiting = false;
  return () => {
    const status = textField(parseJson(call.read(file)), "status");
    wasWaiting ||= status === "waiting";
    return wasWaiting && status !== undefined && status !== "waiting";
  };
}
