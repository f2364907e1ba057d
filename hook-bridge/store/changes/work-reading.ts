// What takes the kept contents, a diff or a merge to tell. The hooks load this bundle only when they must.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../../protocol/plan/change";
import { isDrift, isListed, isProse, isSource } from "../../protocol/plan/scope";
import type { WorkSummary } from "../../protocol/schemas/summary";
import type { LogEntry } from "../../protocol/schemas/work";
import { chainsOf, chainsWithWork } from "../../protocol/work/chain";
import type { ChangedFile } from "../../protocol/work/changed-file";
import { entriesOf } from "../../protocol/work/entries";
import { flagsOf } from "../../protocol/work/flags/flags";
import { countLines } from "../../protocol/work/patch";
import { withNetCounts } from "../../protocol/work/renames";
import { skippedByAgent } from "../../protocol/work/task-lines";
import { redoableUndos } from "../../protocol/work/undo/redoable";
import { PLATFORM } from "../files/disk";
import type { Places } from "../projects/places";
import { ignoredAmong } from "../repository/ignored";
import { changedFiles, lacksWork, othersOf } from "../work/changed-files";
import { readFileNow } from "../work/contents";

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
  const entries = entriesOf(log, change.tasks);
  const chains = chainsOf(entries);
  const files = changedFiles(places, chains);
  const missing = chains.filter((chain) => lacksWork(places, chain));
  const counts = (file: string): boolean => !isProse(file) || isListed(change.scope, file, PLATFORM);
  const worked = chainsWithWork(entries).filter(({ file }) => counts(file));
  const checkoutsWithWork = [...new Set(worked.map(({ checkout }) => checkout))];
  const upstream = log.flatMap((line) => line.upstream ?? (line.origin === "upstream" ? (line.file ?? []) : []));
  const checkout = checkoutsWithWork.find((each) => existsSync(each)) ?? root;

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
    files: withNetCounts(files).map(({ path, status, added, removed, tasks, omitted, renamedFrom }) => ({
      path,
      status,
      added,
      removed,
      tasks,
      omitted,
      renamedFrom,
    })),
    others: othersOf(places, chains),
    upstream: new Set(upstream).size,
    missing: [...new Set(missing.map(({ file }) => file))],
    flags,
    ignored: ignoredSource(request, files),
    checkoutsWithWork,
    canRedo: redoableUndos(log).length > 0,
  };
}

/** What a call named though git ignored it, and what git has come to ignore since the change added it. */
function ignoredSource({ places, change, log }: SummaryRequest, files: ChangedFile[]): WorkSummary["ignored"] {
  const added = files.filter(
    ({ path, status }) => status === "added" && isSource(path) && !isDrift(change.scope, path, PLATFORM),
  );
  const ignored = ignoredAmong(
    added.map(({ checkout, path }) => join(checkout, path)),
    places.home,
  );
  const all = [
    ...log.flatMap(({ checkout, ignoredFile: file }) => (checkout && file ? { checkout, file } : [])),
    ...added.flatMap(({ checkout, path }) => (ignored.has(join(checkout, path)) ? { checkout, file: path } : [])),
  ];
  return [...new Map(all.map((each) => [join(each.checkout, each.file), each])).values()];
}

/** The lines that a log's files would have changed once `next` is written too. Without its text, it counts as it is. */
export function sizeAfter(
  places: Places,
  log: LogEntry[],
  next: { checkout: string; file: string; text: string | undefined }[],
): Pick<ChangedFile, "path" | "added" | "removed" | "renamedFrom">[] {
  const sizes = new Map(changedFiles(places, chainsOf(entriesOf(log, []))).map((file) => [file.path, file]));
  const counted = new Map<string, { added: number; removed: number }>(sizes);
  for (const { checkout, file, text } of next) {
    const known = sizes.get(file);
    const before = known ? known.before : (readFileNow(join(checkout, file)).bytes?.toString() ?? "");
    const asLf = (each: string): string => each.replaceAll("\r\n", "\n");
    counted.set(file, text === undefined ? (known ?? { added: 0, removed: 0 }) : countLines(asLf(before), asLf(text)));
  }
  return [...counted].map(([path, { added, removed }]) => ({
    path,
    added,
    removed,
    renamedFrom: sizes.get(path)?.renamedFrom,
  }));
}
