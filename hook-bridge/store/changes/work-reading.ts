// What takes the kept contents, a diff or a merge to tell. The hooks load this bundle only when they must.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../../protocol/plan/change";
import { isListed, isProse } from "../../protocol/plan/scope";
import type { WorkSummary } from "../../protocol/schemas/summary";
import { isWrite, sameVersion, type LogEntry, type LoggedWrite } from "../../protocol/schemas/work";
import { lastUndo, writesByFile } from "../../protocol/work/attribution";
import { chainsOf } from "../../protocol/work/chain";
import type { ChangedFile } from "../../protocol/work/changed-file";
import { entriesOf } from "../../protocol/work/entries";
import { flagsOf } from "../../protocol/work/flags/flags";
import { merge, sameContent } from "../../protocol/work/merge";
import { countLines } from "../../protocol/work/patch";
import { skippedByAgent } from "../../protocol/work/task-lines";
import { PLATFORM } from "../files/disk";
import type { Places } from "../projects/places";
import { changedFiles, hasWork, lacksWork } from "../work/changed-files";
import { contentNow, hasVersion, readContent, readFileNow } from "../work/contents";
import { fileHash } from "../work/fingerprint";

export interface SummaryRequest {
  places: Places;
  change: Change;
  log: LogEntry[];
  /** Where a change that has written nothing would run its checks. */
  root: string;
  /** Files that the gate lets through whatever the plan says. */
  ungated: string[];
  abandonedByAgent?: boolean;
}

export function summarise(request: SummaryRequest): WorkSummary {
  const { places, change, log, root, ungated, abandonedByAgent = false } = request;
  const chains = chainsOf(entriesOf(log, change.tasks));
  const files = changedFiles(places, chains);
  const missing = chains.filter((chain) => lacksWork(places, chain));
  const counts = (file: string): boolean => !isProse(file) || isListed(change.scope, file, PLATFORM);
  const worked = writesByFile(entriesOf(log, []).filter(isWrite)).filter(hasWork);
  const holders = [...new Set(worked.flatMap(([{ checkout, file }]) => (counts(file) ? [checkout] : [])))];
  const upstream = log.flatMap((line) => line.upstream ?? (line.origin === "upstream" ? (line.file ?? []) : []));
  const checkout = holders.find((holder) => existsSync(holder)) ?? root;

  const flags = flagsOf({
    change,
    files: files.filter(({ path }) => !isListed(ungated, path, PLATFORM)),
    skipped: skippedByAgent(log, change.tasks),
    abandoned: abandonedByAgent,
    unplanned: files.some(({ unplanned }) => unplanned),
    platform: PLATFORM,
    read: (path) => readFileNow(join(checkout, path)).bytes?.toString(),
  });
  return {
    stamp: `${log.length}@${log.at(-1)?.at ?? 0}`,
    files: files.map(({ path, status, added, removed, tasks, omitted, renamedFrom }) => ({
      path,
      status,
      added,
      removed,
      tasks,
      omitted,
      renamedFrom,
    })),
    others: [...new Set(changedFiles(places, chains, { others: true }).map(({ path }) => path))],
    upstream: new Set(upstream).size,
    missing: [...new Set(missing.map(({ file }) => file))],
    flags,
    holders,
    canRedo: lastUndo(log) !== undefined,
  };
}

/** Whether all that was written in `from` is in `into` too, perhaps beside other edits. */
export function isMerged(places: Places, writes: LoggedWrite[], from: string, into: string): boolean {
  return writesByFile(writes.filter(({ checkout }) => checkout === from))
    .filter(hasWork)
    .every(([{ file, before }]) => {
      const [source, target] = [contentNow(join(from, file)), contentNow(join(into, file))];
      if (source === undefined || target === undefined)
        return fileHash(join(from, file)) === fileHash(join(into, file));
      const base = before === undefined ? undefined : readContent(places, before);
      if (base === undefined) return sameContent(source, target);
      const { content, conflict } = merge(target, base, source);
      return !conflict && sameContent(content, target);
    });
}

/** Whether there is code on record, and each file of it is in `checkout` as it was before the change began. */
export function isAbsent(writes: LoggedWrite[], checkout: string): boolean {
  const ends = writesByFile(writes.filter(({ file }) => !isProse(file)))
    .map((own) => ({ file: own[0].file, before: own[0].before, after: own.at(-1)?.after }))
    .filter(({ before, after }) => before === undefined || after === undefined || !sameVersion(before, after));
  return (
    ends.length > 0 &&
    ends.every(({ file, before }) => before !== undefined && hasVersion(join(checkout, file), before))
  );
}

/** The lines that a log's files would have changed once `next` is written too. Without its text, it counts as it is. */
export function sizeAfter(
  places: Places,
  log: LogEntry[],
  next: { checkout: string; file: string; text: string | undefined }[],
): Pick<ChangedFile, "path" | "added" | "removed">[] {
  const sizes = new Map(changedFiles(places, chainsOf(entriesOf(log, []))).map((file) => [file.path, file]));
  const counted = new Map<string, { added: number; removed: number }>(sizes);
  for (const { checkout, file, text } of next) {
    const known = sizes.get(file);
    const before = known ? known.before : (readFileNow(join(checkout, file)).bytes?.toString() ?? "");
    const asLf = (each: string): string => each.replaceAll("\r\n", "\n");
    counted.set(file, text === undefined ? (known ?? { added: 0, removed: 0 }) : countLines(asLf(before), asLf(text)));
  }
  return [...counted].map(([path, { added, removed }]) => ({ path, added, removed }));
}
