// "This was me": lines that were found while something of the agent's ran are the person's.
import { refusal } from "../../protocol/refusal";
import { NOTHING_FOUND } from "../../protocol/refusals/work";
import { readClosed, writeClosed } from "../../store/changes/closed";
import { summariseClosed } from "../../store/changes/summary";
import type { Project } from "../../store/projects/project";
import { readChains } from "../../store/work/chains";
import { earlierChains, lookupOf } from "../../store/work/moved-lines";
import { appendWorkLog } from "../../store/work/work-log";
import { transact } from "../transaction";
import { findChange } from "./history";

export interface FoundTarget {
  checkout: string;
  path: string;
  /** The file's earlier name, whose removal goes along. */
  renamedFrom?: string;
  /** Only what was found while this command ran. */
  during?: string;
}

/** They move to "Also changed", and no undo takes them. The CLI does not lead here. */
export function disown(
  project: Project,
  id: string,
  { checkout, path, renamedFrom, during }: FoundTarget,
): Promise<void> {
  return transact(project, undefined, ({ projectState, settings }) => {
    const found = findChange(project, projectState, id);
    const lookup = lookupOf(readChains(found.log, []));
    const named = [path, renamedFrom].flatMap((file) => (file === undefined ? [] : (lookup(checkout, file) ?? [])));
    const disowned = [...new Set(named.flatMap((chain) => [chain, ...earlierChains(chain, lookup)]))]
      .flatMap(({ entries }) => entries.filter(({ origin }) => origin === "found"))
      .flatMap((entry) => (during === undefined || (entry.during ?? "") === during ? entry.id : []));
    if (disowned.length === 0) throw refusal(NOTHING_FOUND, { path });
    appendWorkLog(found.log, { disowned });

    const closed = found.closed && readClosed(project, found.id);
    if (!closed) return;
    const { flags, ...work } = summariseClosed(project, settings, { ...closed.plan, id: found.id });
    // The flags that it was filed with stay, but for those that the lines alone raised.
    const stays = ({ kind }: { kind: string }): boolean => kind !== "drift" || flags.some((flag) => flag.kind === kind);
    writeClosed(project, { ...closed, work: { ...closed.work, ...work, flags: closed.work.flags.filter(stays) } });
  });
}
