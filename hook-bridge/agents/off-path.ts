// For a shell whose PATH no hook can set: the command is rewritten so that `pace` is ours.
import { join } from "node:path";
import { paceProgram } from "../actions/wording";
import type { Call } from "../gate/call";
import type { ShellCommand } from "../gate/shell/command";
import { beforeCommand } from "../gate/shell/shell-gate";
import type { Verdict } from "../gate/verdict";
import { withHereString, withPaceForBash, withPaceForPowerShell } from "../protocol/shell/call-pace";
import { NODE_PROGRAM } from "../runtime/machine";

/** `beforeCommand`, with the command that is to run in place of the model's. */
export async function beforeCommandOffPath(call: Call, given: ShellCommand): Promise<Verdict> {
  const isBash = given.dialect === "bash";
  const judged = isBash ? given.command : withHereString(given.command);
  const verdict = await beforeCommand(call, { ...given, command: judged });
  const command = isBash
    ? withPaceForBash(judged, paceProgram({ bridge: call.bridgeFolder }))
    : withPaceForPowerShell(judged, NODE_PROGRAM, join(call.bridgeFolder, "pace.cjs"));
  return verdict.decision === "deny" || command === given.command ? verdict : { ...verdict, command };
}
