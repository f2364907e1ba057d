// Puts what a comparison has found into the logs: each step into its writer's, and into the others' as not theirs.
import { groupBy } from "../../protocol/group-by";
import { redact } from "../../protocol/redact";
import type { LogEntry } from "../../protocol/schemas/work";
import type { OpenCall } from "../../store/work/calls";
import { appendWorkLog, loggedFiles, newEntryId } from "../../store/work/work-log";
import type { Attributed } from "./origins";

/** `live` are the logs of the checkout's approved changes. The `partial` ones follow only the files that they have. */
export function logSteps(
  checkout: string,
  steps: Attributed[],
  upstream: string[],
  { live, partial }: Record<"live" | "partial", string[]>,
): void {
  const byFile = [...groupBy(steps, ({ file }) => file).values()];
  for (const log of new Set([...live, ...partial, ...steps.flatMap(({ own }) => own?.intended.log ?? [])])) {
    const isLive = live.includes(log);
    const followed = isLive ? undefined : loggedFiles(log, "own", checkout);
    const entries = byFile.flatMap((ofFile) =>
      ofFile.flatMap((step, index): LogEntry[] => {
        const { file, before, after, movedFrom, edit, own } = step;
        const isOwn = own?.intended.log === log;
        if (edit?.log === log || !(isOwn || (followed?.has(file) ?? true))) return [];
        const precedes = ofFile.find((later, place) => place > index && later.edit?.log === log)?.edit?.id;
        const origin = isOwn || step.origin === "upstream" ? step.origin : "outside";
        const by = edit?.by ?? (own?.intended.unplanned ? undefined : own?.intended.change);
        const fields = isOwn ? { ...callFields(own.call), ...planFields(own.intended) } : { by };
        return [{ checkout, file, origin, id: newEntryId(), precedes, before, after, movedFrom, ...fields }];
      }),
    );
    if (isLive && upstream.length > 0) entries.unshift({ checkout, upstream });
    if (entries.length > 0) appendWorkLog(log, ...entries);
  }
}

export function callFields({ id, session, subagent, command }: Omit<OpenCall, "at" | "teammate" | "edits">): LogEntry {
  return { session, subagent, call: id, during: command ? redact(command.name) : "an edit" };
}

export function planFields({ underWay, unplanned }: { underWay: string[]; unplanned: boolean }): LogEntry {
  return { underWay: underWay.length > 0 ? underWay : undefined, unplanned: unplanned || undefined };
}
