// PreToolUse on Bash, Monitor and PowerShell.
import { isProse } from "../protocol/scope";
import { realPath } from "../store/disk";
import { homeOf } from "../store/places";
import { beginShellCall } from "../store/shell-calls";
import type { Call } from "./call";
import { judgeSafely, replyTo } from "./file-gate";
import { remember } from "./judge-write";
import { isHarmless, questionAbout, runsHookEntry } from "./pace-commands";
import { textField } from "./payload";
import { decide, tell, type Reply } from "./reply";

export async function shellGate(call: Call): Promise<Reply> {
  const { payload, cwd, env } = call;
  const command = textField(payload.tool_input, "command");
  if (command === undefined) return undefined;
  const { shellEffects } = await import("../store/shell-effects");
  const dialect = payload.tool_name === "PowerShell" ? "powershell" : "bash";
  const { writes, invocations, lone, opaque } = shellEffects({ command, dialect, cwd, home: homeOf(env), env });

  const written = new Set<string>();
  let hint: string | undefined;
  for (const write of writes) {
    const path = realPath(write.path);
    const judgement = await judgeSafely(call, { ...write, path });
    if (judgement.kind === "deny") return replyTo(call, judgement, path);
    hint ??= judgement.hint;
    if (!write.folder && !isProse(path)) written.add(path);
  }
  if (invocations.some((invocation) => runsHookEntry(call, invocation))) {
    return replyTo(
      call,
      { kind: "deny", reason: "PACE: Only Claude Code runs the hook entry. Use the `pace` command." },
      cwd,
    );
  }
  const question = questionAbout(call, invocations);
  if (lone && !question && isHarmless(call, lone)) return decide("allow", undefined);

  const site = opaque || written.size > 0 ? call.active() : undefined;
  const { id } = call;
  if (id && (site ?? [...written].some((path) => call.findFile(path)?.activation === "on"))) {
    const note = { writes: [...written], checkout: opaque ? site?.checkout : undefined };
    remember(() => beginShellCall(call.places, id, payload.tool_use_id ?? "call", note));
  }
  return question ? decide("ask", question) : tell("PreToolUse", hint);
}
