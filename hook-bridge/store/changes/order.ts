// What the store adds to the order that the index lines state.
import { existsSync } from "node:fs";
import type { Change, Fault } from "../../protocol/plan/change";
import { endlessWait, type Ending } from "../../protocol/rules/order";
import type { StagedChange } from "../../protocol/rules/phase";
import { artifactPath } from "../projects/artifacts";
import type { Project } from "../projects/project";
import { checkoutsIn, logPath } from "../work/work-log";
import { readFilings } from "./branch/filings";
import { isArchived, readClosed } from "./closed";

/** `record` is where the change's record is while it is live. One that was deleted from the notes is not closed. */
export function endingOf(project: Project, id: string, record: string): Ending {
  const closed = readClosed(project, id);
  if (closed) return closed.outcome === "abandoned" ? "abandoned" : "closed";
  // Closing on another computer archives the change, and leaves this one's record behind.
  return existsSync(record) && !isArchived(project, id) ? "unclosed" : undefined;
}

/** Its turn came when its predecessor closed, and it has written code. Reopening that one does not stop it halfway. */
export function hasHadTurn(project: Project, { id, after }: Change): boolean {
  const hasWritten = checkoutsIn(logPath(project, "changes", id)).length > 0;
  return hasWritten && readFilings(project).some((filing) => filing.id === after?.id);
}

/** The waits that only a person can end. */
export function orderFaults(project: Project, changes: StagedChange[]): Fault[] {
  const file = artifactPath(project, "implementation_plan.md");
  return changes.flatMap((state) => {
    const why = endlessWait(state);
    return why ? { file, change: state.change.id, ...why } : [];
  });
}
