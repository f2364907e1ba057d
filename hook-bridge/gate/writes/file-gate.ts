// Before a write: may it happen?
import { resolve } from "node:path";
import type { Write } from "../../protocol/write";
import { realPath } from "../../store/files/disk";
import { log } from "../../store/projects/log";
import { Call } from "../call";
import { awaitAnswer } from "../reopening/prompt";
import type { Verdict } from "../verdict";
import { judgeFailure } from "./failure";
import { judgeWrite } from "./judge-write";
import { intendedWrites, noteCall } from "./note-writes";

/** One call may write several files. It is denied whole if any one of them is. */
export async function beforeWrites(call: Call, id: string, writes: Write[]): Promise<Verdict> {
  const real = writes.map((write) => ({ ...write, path: realPath(resolve(call.cwd, write.path)) }));
  const verdict = await judgeWrites(call, real);
  if (verdict.decision === "deny") return verdict;
  const paths = real.map(({ path }) => path);
  awaitAnswer(call, id, verdict, paths);
  return noteCall(call, id, intendedWrites(call, paths)) ?? verdict;
}

/** The paths are real ones. The permission prompt is skipped only if every write may skip it. */
export async function judgeWrites(call: Call, writes: Write[]): Promise<Verdict> {
  let allowed = writes.length > 0;
  let context: string | undefined;
  let question: Verdict | undefined;
  for (const write of writes) {
    const verdict = await judgeWrite(call, write).catch((error: unknown) => judgeFailure(call, write, error));
    if (verdict.decision === "deny") return logDenial(call, verdict, write.path);
    if (verdict.decision === "ask") question ??= verdict;
    allowed &&= verdict.decision === "allow";
    context ??= verdict.context;
  }
  return question ?? { decision: allowed ? "allow" : "pass", context };
}

export function logDenial(call: Call, denial: Verdict, path: string): Verdict {
  const { reason = "", about } = denial;
  const message = reason.split("\n", 1).join("");
  log({ data: call.dataFolder }, about?.project, {
    kind: "denial",
    message,
    change: about?.change,
    session: call.id,
    files: [path],
  });
  return denial;
}
