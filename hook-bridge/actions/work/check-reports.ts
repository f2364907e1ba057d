// Tells what the checks wrote from what somebody edited while they ran.
import { join } from "node:path";
import { isListed, isSource } from "../../protocol/plan/scope";
import type { CheckedContent, CheckRun } from "../../protocol/schemas/change-record";
import { isOwn } from "../../protocol/work/entries";
import { isInTestFolder } from "../../protocol/work/flags/tests/test-files";
import type { LoggedChange } from "../../store/changes/checked-content";
import { PLATFORM } from "../../store/files/disk";
import { openCalls } from "../../store/work/calls";
import { readFileNow, versionOf } from "../../store/work/contents";
import { changedBetween } from "../../store/work/differences";

export interface Written extends Required<Pick<CheckRun, "content" | "outputs" | "rewritten">> {
  /** The untracked files that the checks wrote, which are no part of the change. */
  reports: string[];
}

/**
 * An untracked file that no call named is a report of the checks, unless it is source that they did not make outside
 * the scope. A tracked one is, if it is neither source nor test data and the last run changed it too. Anything else
 * may be somebody's edit, and ends the pass.
 */
export function writtenByChecks(
  logged: LoggedChange,
  checkout: string,
  before: CheckedContent,
  lastRun: CheckRun | undefined,
): Written {
  const now = logged.survey(checkout);
  const inScope = (file: string): boolean => isListed(logged.change.scope, file, PLATFORM);
  const filesOf = (list: { checkout: string; file: string }[]): Set<string> =>
    new Set(list.flatMap((each) => (each.checkout === checkout ? each.file : [])));
  const edited = filesOf([
    ...logged.entries.filter(({ origin }) => origin === "named" || origin === "undo"),
    ...logged.entriesSince(before, checkout).filter(({ by }) => by !== undefined),
    ...openCalls(logged.project.places).flatMap(({ edits }) => edits.map(({ intended }) => intended)),
  ]);
  const changed = (changedBetween(checkout, [before, now], () => true) ?? []).filter((file) => !edited.has(file));

  const isUntracked = (file: string): boolean => (now.files[file] ?? before.files[file])?.untracked ?? false;
  const isGenerated = (file: string): boolean =>
    !inScope(file) && !isInTestFolder(file) && (!before.files[file] || (lastRun?.outputs?.includes(file) ?? false));
  const reports = changed.filter((file) => isUntracked(file) && (!isSource(file) || isGenerated(file)));
  const rewritten = changed.filter((file) => !isUntracked(file) && !isSource(file) && !isInTestFolder(file));

  // A new snapshot, or data that the agent's script made, counts as the checks left it, and may not change again.
  const ownEarlier = filesOf(logged.entries.slice(0, before.entries).filter(isOwn));
  const isData = (file: string): boolean => isInTestFolder(file) || (ownEarlier.has(file) && inScope(file));
  const files = { ...before.files };
  for (const file of [...reports.filter(isData), ...rewritten.filter((each) => lastRun?.rewritten?.includes(each))]) {
    files[file] = now.files[file] ?? { version: versionOf(readFileNow(join(checkout, file))), untracked: false };
  }
  return { content: { ...before, files }, reports, outputs: reports.filter((file) => !isData(file)), rewritten };
}
