// What Claude Code sends. Fields and events that are not named here are ignored.
import * as z from "zod/mini";
import type { PromptedCall } from "../../gate/turns/asks";
import type { TurnEnd } from "../../gate/turns/stop";
import type { CommandEnd } from "../../protocol/shell/command-end";
import type { TextEdit, Write } from "../../protocol/write";
import { listField, textField } from "../hook-io";
import { QUESTION_TOOL } from "./tools";

const text = z.optional(z.string());

export const payloadSchema = z.looseObject({
  hook_event_name: z.string(),
  session_id: text,
  cwd: text,
  permission_mode: text,
  agent_id: text,
  agent_type: text,
  tool_name: text,
  tool_use_id: text,
});
export type Payload = z.infer<typeof payloadSchema>;

const edit = { old_string: text, new_string: text, replace_all: z.optional(z.boolean()) };
const fileInput = z.object({
  file_path: text,
  notebook_path: text,
  content: text,
  edits: z.optional(z.array(z.object(edit))),
  ...edit,
});

/** The write that a file tool is about to make, with the path as the client gave it. */
export function writeOf({ tool_name, tool_input }: Payload): Write {
  const input = fileInput.safeParse(tool_input).data;
  const path = input?.file_path ?? input?.notebook_path;
  if (!input || !path) throw new Error(`The ${tool_name} call names no file that can be read.`);
  if (tool_name === "Write") return { path, how: "replace", text: input.content };
  const edits = (input.edits ?? [input]).map((each): TextEdit => ({
    from: each.old_string ?? "",
    to: each.new_string ?? "",
    everywhere: each.replace_all ?? false,
  }));
  return { path, how: "edit", edits: tool_name === "NotebookEdit" ? undefined : edits };
}

/** The answers are added to the input of a call that asks questions. */
export function promptedCall({ tool_name: tool = "", tool_input: input }: Payload): PromptedCall {
  return { tool, input: tool === QUESTION_TOOL ? listField(input, "questions") : input };
}

export function commandEndOf({ tool_name, tool_response, duration_ms }: Payload): CommandEnd {
  return {
    durationMs: typeof duration_ms === "number" ? duration_ms : undefined,
    background: tool_name === "Monitor" || textField(tool_response, "backgroundTaskId") !== undefined,
  };
}

export function leavesSandbox({ tool_input }: Payload): boolean {
  return Boolean(
    z.object({ dangerouslyDisableSandbox: z.unknown() }).safeParse(tool_input).data?.dangerouslyDisableSandbox,
  );
}

/** A command that failed has its output in `error`. */
export function outputOf(payload: Payload): string {
  return textField(payload.tool_response, "stdout") ?? textField(payload, "error") ?? "";
}

export function turnEndOf(payload: Payload): TurnEnd {
  const isRunning = (task: unknown): boolean => (textField(task, "status") ?? "running") === "running";
  return {
    lastMessage: textField(payload, "last_assistant_message") ?? "",
    busy: listField(payload, "background_tasks").some(isRunning),
  };
}
