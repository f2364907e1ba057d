// Each closed change gains its branch, and the hashes of its lines as far as its contents are still kept.
import { closedIds, readClosed } from "../../changes/closed";
import { writeFiling } from "../../changes/branch/filings";
import { keepLines } from "../../changes/branch/kept-lines";
import type { Places } from "../../projects/places";
import { logPath } from "../../work/work-log";
import { projectsIn } from "../convert";

export function convertClosedChanges(copy: Places): void {
  for (const project of projectsIn(copy)) {
    for (const closed of closedIds(project).flatMap((id) => readClosed(project, id) ?? [])) {
      const { id, closedAt, record } = closed;
      keepLines(project, closed, logPath(project, "closed", id));
      const { checkout, git } = record.verification ?? {};
      if (checkout !== undefined) writeFiling(project, { id, closedAt, checkout, branch: git?.branch });
    }
  }
}
