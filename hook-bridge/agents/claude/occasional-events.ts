// The events that come a few times a session at most.
import { Call } from "../../gate/call";
import { contextCleared } from "../../gate/person/plan-dialog";
import { typedCommand } from "../../gate/person/run-typed";
import { dropRefusedCall } from "../../gate/turns/end-calls";
import { beforeCompaction } from "../../gate/turns/pre-compact";
import { sessionEnds, turnFails, turnIsInterrupted } from "../../gate/turns/session-end";
import { subagentStarts } from "../../gate/turns/subagent-start";
import { todosChanged } from "../../gate/turns/todos";
import { PASS, type Verdict } from "../../gate/verdict";
import { listField, textField } from "../hook-io";
import { configChange } from "./config-change";
import type { Payload } from "./payload";
import { dialogAccepted } from "./plan-dialog";
import { TODO_TOOLS } from "./tools";

export async function occasionalVerdict(call: Call, payload: Payload): Promise<Verdict> {
  const text = (name: string): string | undefined => textField(payload, name);
  switch (payload.hook_event_name) {
    case "PostToolUse":
      if (payload.tool_name === "ExitPlanMode") return dialogAccepted(call, payload);
      return TODO_TOOLS.includes(payload.tool_name ?? "") ? afterTodoTool(call, payload) : PASS;
    // Only a typed skill is expanded: the model's own Skill calls and scheduled prompts are not.
    case "UserPromptExpansion":
      return text("command_name") === "pace" ? typedCommand(call, text("command_args") ?? "") : PASS;
    case "SubagentStart":
      return subagentStarts(call);
    case "ConfigChange":
      return configChange(call, payload);
    case "PreCompact":
      beforeCompaction(call);
      break;
    case "Interrupt":
      if (text("reason") === "permission_denied") dropRefusedCall(call);
      await turnIsInterrupted(call);
      break;
    case "StopFailure":
      await turnFails(call, text("error") ?? "unknown", text("last_assistant_message") ?? "");
      break;
    case "SessionEnd":
      if (text("reason") === "clear") contextCleared(call, text("prompt_id"));
      await sessionEnds(call);
  }
  return PASS;
}

export { dialogCarriedOver } from "./plan-dialog";
export { permissionRequested } from "./prompts";

function afterTodoTool(call: Call, { tool_name, tool_input, tool_response }: Payload): Verdict {
  if (tool_name === "TodoWrite") {
    const list = listField(tool_input, "todos");
    const unfinished = list.filter((todo) => textField(todo, "status") !== "completed").length;
    return list.length > 0 ? todosChanged(call, { unfinished }) : PASS;
  }
  const task = tool_response instanceof Object && "task" in tool_response ? tool_response.task : undefined;
  return todosChanged(call, { itemNumber: Number(textField(task, "id") ?? textField(tool_input, "taskId")) });
}
