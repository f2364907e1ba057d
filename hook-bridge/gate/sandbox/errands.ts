// A sandboxed shell cannot write the store, so `pace` leaves an errand there. The hook looks for it only once the
// command has run, so whatever the client asks or denies about that command holds for the errand too.
import { dirname } from "node:path";
import { OUTBOX_PREFIX, outboxNamedIn, VERIFY_ALONE } from "../../protocol/messages/errand-notice";
import type { ShellEffects, SimpleCommand } from "../../protocol/shell/effects";
import { ifWritable } from "../../store/files/disk";
import { removeAbandonedCopies } from "../../store/repository/copy/leftovers";
import type { Call } from "../call";
import { afterCommand } from "../shell/after-command";
import type { EndedCommand } from "../shell/command";
import { paceNames, RUNNING_CHECKS, runsPace } from "../shell/pace-commands";
import { deny, withContext, type Verdict } from "../verdict";

/** These may stand beside `pace verify`, because they run no other program. */
const COMPANIONS = /^(?:cd|echo|true|head|tail|grep|set-location|select-object|select-string|write-output)$/i;

/** Before a command. A denial spares a run of the checks that would not count. */
export async function prepareErrands(call: Call, { commands, writes }: ShellEffects): Promise<Verdict | undefined> {
  const names = paceNames(commands);
  if (names.length === 0) return undefined;
  const isSandboxed = call.session.outbox !== undefined;
  if (names.some((name) => RUNNING_CHECKS.includes(name)) && call.active()) {
    const isPlain = (simple: SimpleCommand): boolean => runsPace(simple) || COMPANIONS.test(simple.program);
    const alone = commands.every(isPlain) && !writes.some(({ path }) => path.includes(OUTBOX_PREFIX));
    if (isSandboxed && !alone) return deny(`PACE: ${VERIFY_ALONE}`);
    ifWritable(() => call.transitions.beginChecks({ alone }));
  }
  if (isSandboxed) (await import("./carry-out")).dropErrands(call, names);
}

/** The command's writes are recorded first, so that the task that it ticks gets them. */
export async function afterShell(call: Call, ended: EndedCommand): Promise<Verdict> {
  const verdict = await afterCommand(call, ended.id, ended);
  const named = outboxNamedIn(ended.output);
  const mayHaveLeft = call.session.outbox !== undefined && ended.command.includes("pace");
  if (named === undefined && !mayHaveLeft && !awaitsErrands(call)) return verdict;
  return withContext(verdict, await (await import("./carry-out")).errandsAfter(call.afresh(), ended, named));
}

/** For a turn's start or end, by which a command that went on in the background may have left its errands. */
export async function lateErrands(call: Call): Promise<string | undefined> {
  const { outbox } = call.session;
  if (outbox !== undefined) removeAbandonedCopies(dirname(outbox));
  return awaitsErrands(call) ? (await import("./carry-out")).carryOutDue(call) : undefined;
}

function awaitsErrands({ session }: Call): boolean {
  return (session.errandsDue ?? []).length > 0;
}
