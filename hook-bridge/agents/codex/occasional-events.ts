import type { Call } from "../../gate/call";
import { beforeCompaction } from "../../gate/turns/pre-compact";
import { sessionEnds, turnIsInterrupted } from "../../gate/turns/session-end";
import { subagentStarts } from "../../gate/turns/subagent-start";
import { PASS, type Verdict } from "../../gate/verdict";

export async function occasionalCodexVerdict(call: Call, event: string): Promise<Verdict> {
  if (event === "SubagentStart") return subagentStarts(call);
  if (event === "PreCompact") beforeCompaction(call);
  if (event === "Interrupt") await turnIsInterrupted(call);
  if (event === "SessionEnd") await sessionEnds(call);
  return PASS;
}
