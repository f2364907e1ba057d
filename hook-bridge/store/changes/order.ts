// What the store adds to the order that the index lines state.
import { existsSync } from "node:fs";
import type { Fault } from "../../protocol/plan/change";
import { endlessWait, type Ending } from "../../protocol/rules/order";
import type { StagedChange } from "../../protocol/rules/phase";
import { artifactPath } from "../projects/artifacts";
import type { Project } from "../projects/project";
import { readClosed } from "./closed";

/** `record` is where the change's record is while it is live. No edit of the notes makes a change a closed one. */
export function endingOf(project: Project, id: string, record: string): Ending {
  const closed = readClosed(project, id);
  if (closed) return closed.outcome === "abandoned" ? "abandoned" : "closed";
  return existsSync(record) ? "unclosed" : undefined;
}

/** The waits that only a person can end. */
export function orderFaults(project: Project, changes: StagedChange[]): Fault[] {
  const file = artifactPath(project, "implementation_plan.md");
  return changes.flatMap((state) => {
    const why = endlessWait(state);
    return why ? { file, change: state.change.id, ...why } : [];
  });
}
