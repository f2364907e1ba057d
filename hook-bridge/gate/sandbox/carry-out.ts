// Carries out a session's errands: only those of `pace` commands that the client has let it run.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { messageOf } from "../../protocol/refusal";
import { clip } from "../../protocol/words";
import { NODE_PROGRAM } from "../../runtime/machine";
import { ifWritable } from "../../store/files/disk";
import { homeOf } from "../../store/projects/places";
import { errandsIn, isOutboxOf, type LeftErrand } from "../../store/sessions/outbox";
import { takeOnce } from "../../store/sessions/take-once";
import type { Call } from "../call";
import { changesInstall, paceNames, RUNNING_CHECKS } from "../shell/pace-commands";
import { recordChecks, recordProved } from "./checks";
import type { EndedCommand } from "../shell/command";

const RESULT_LIMIT = 6000;
const PATIENCE_MS = 60_000;
/** The hook of a call that has just ended takes its errands within this time. */
const PICKUP_MS = 5000;

/** `named` is the outbox that the command's output tells of. */
export async function errandsAfter(
  call: Call,
  ended: EndedCommand,
  named: string | undefined,
): Promise<string | undefined> {
  const { id, cwd, env, session } = call;
  const outbox = id && named && isOutboxOf(named, id) ? named : session.outbox;
  if (outbox === undefined) return undefined;
  const { shellEffects } = await import("../../store/repository/shell-effects");
  const { commands } = shellEffects({ command: ended.command, dialect: ended.dialect, cwd, home: homeOf(env), env });
  // A sandbox keeps the agent from the hooks' own files, and that stays so.
  const ran = paceNames(commands.filter((simple) => !changesInstall(simple)));
  const due = [...(session.errandsDue ?? []), ...(ended.background ? ran : [])];
  ifWritable(() => call.transitions.expectErrands(outbox, due));

  const allowed = [...due, ...ran];
  // Another call of the session may be about to take its own, so one is turned down only if this call has left it.
  const strays =
    named === undefined || ran.length > 0 ? [] : errandsIn(outbox).filter((errand) => !isAmong(errand, allowed));
  const refusals = strays
    .filter(takeOnce)
    .map(
      ({ args: [name] }) =>
        `PACE: \`pace ${name}\` was not carried out. In the sandbox, run it yourself, not from a script.`,
    );
  return [...refusals, await carryOutErrands(call.afresh(), ended.background ? [] : ran)].filter(Boolean).join("\n");
}

/** An errand of a command that was broken off must not be carried out beside the one that repeats it. */
export function dropErrands({ session: { outbox, errandsDue = [] } }: Call, names: string[]): void {
  for (const errand of outbox === undefined ? [] : errandsIn(outbox)) {
    const isAwaited = isAmong(errand, errandsDue) || Date.now() - errand.leftAt <= PICKUP_MS;
    const isOrphan = isAmong(errand, RUNNING_CHECKS) || !isAwaited;
    if (isOrphan && isAmong(errand, names)) takeOnce(errand);
  }
}

export function carryOutDue(call: Call): Promise<string | undefined> {
  return carryOutErrands(call, []);
}

/**
 * Those of the commands that have `finished` just now, and those that are due from the background. The shell took each
 * for a success, so it is here that a chain of them stops at its first failure.
 */
async function carryOutErrands(call: Call, finished: string[]): Promise<string | undefined> {
  const { outbox, errandsDue = [] } = call.session;
  if (outbox === undefined) return undefined;
  const allowed = [...errandsDue, ...finished];
  const errands = errandsIn(outbox).filter((errand) => isAmong(errand, allowed) && takeOnce(errand));
  const results: string[] = [];
  let hasFailed = false;
  for (const errand of errands) {
    const [name] = errand.args;
    const outcome: ErrandResult | undefined = hasFailed ? undefined : await resultOf(call, errand);
    hasFailed = !outcome?.ok;
    results.push(
      outcome
        ? `PACE: \`pace ${name}\`${outcome.ok ? "" : " failed"}: ${clip(outcome.text.trim(), RESULT_LIMIT)}`
        : `PACE: \`pace ${name}\` was not carried out, because of that.`,
    );
  }
  const taken = errands.map(({ args: [name = ""] }) => name);
  const stillDue = withoutOneOfEach(errandsDue, withoutOneOfEach(taken, finished));
  ifWritable(() => call.transitions.expectErrands(outbox, stillDue));
  return results.join("\n") || undefined;
}

/** Several commands may have one name, and each leaves an errand of its own. */
function withoutOneOfEach(names: string[], gone: string[]): string[] {
  return gone.reduce((left, name) => (left.includes(name) ? left.toSpliced(left.indexOf(name), 1) : left), names);
}

function isAmong({ args: [name = ""] }: LeftErrand, names: string[]): boolean {
  return names.includes(name);
}

interface ErrandResult {
  ok: boolean;
  text: string;
}

/** A check never runs in a hook, so `pace verify` and `pace prove` only have their results recorded. */
async function resultOf(call: Call, errand: LeftErrand): Promise<ErrandResult> {
  try {
    if (!isAmong(errand, RUNNING_CHECKS)) return runPace(call, errand);
    const record = errand.args[0] === "prove" ? recordProved : recordChecks;
    return { ok: true, text: await record(call.afresh(), errand) };
  } catch (error) {
    return { ok: false, text: messageOf(error) };
  }
}

function runPace({ bridgeFolder, env, id, startedIn }: Call, { args, cwd, input = "" }: LeftErrand): ErrandResult {
  const { status, stdout, stderr, error } = spawnSync(NODE_PROGRAM, [join(bridgeFolder, "pace.cjs"), ...args], {
    cwd,
    input,
    env: { ...env, PACE_ERRAND_FOR: id, PACE_PROJECT_DIR: startedIn },
    encoding: "utf8",
    timeout: PATIENCE_MS,
    windowsHide: true,
  });
  if (error) throw error;
  return { ok: status === 0, text: stdout + stderr };
}
