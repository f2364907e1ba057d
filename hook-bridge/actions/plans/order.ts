// Which change comes after which. It is no part of a plan, so changing it ends no approval.
import { setAfter } from "../../protocol/artifacts/plan-edits";
import { refusal } from "../../protocol/refusal";
import { MAKES_CIRCLE, NO_PREDECESSOR } from "../../protocol/refusals/plans";
import { comesAfter } from "../../protocol/rules/order";
import type { Project } from "../../store/projects/project";
import { notePersonsWord } from "../../store/projects/rules";
import { pickChange, transact, type Transaction } from "../transaction";
import { closedChange } from "../work/history";

/** The ID as it is written on an index line. */
export function requirePredecessor({ project, projectState }: Transaction, typed: string): string {
  const id = typed.trim().toUpperCase();
  const isLive = projectState.changes.some(({ change }) => change.id === id);
  const outcome = isLive ? undefined : closedChange(project, id)?.outcome;
  if (!isLive && (outcome === undefined || outcome === "abandoned")) throw refusal(NO_PREDECESSOR, { id: typed });
  return id;
}

/** A person's word. Without `after`, the change waits for none. */
export function reorder(project: Project, id: string, after: string | undefined): Promise<void> {
  return transact(project, undefined, (transaction) => {
    const { change } = pickChange(transaction.projectState, id);
    const predecessor = after === undefined ? undefined : requirePredecessor(transaction, after);
    const live = transaction.projectState.changes.map((state) => state.change);
    const first = live.find((each) => each.id === predecessor);
    if (first && (first === change || comesAfter(first, change.id, live))) {
      throw refusal(MAKES_CIRCLE, { id: change.id, after: first.id });
    }
    notePersonsWord(transaction.project, "order");
    transaction.edit("implementation_plan.md", (text) => setAfter(text, change.id, change, predecessor));
  });
}

export function putOrderBack(project: Project, lifted: { id: string; predecessor: string }[]): Promise<void> {
  return transact(project, undefined, (transaction) => {
    for (const { change } of transaction.projectState.changes) {
      const { predecessor } = lifted.find(({ id }) => id === change.id) ?? {};
      if (predecessor)
        transaction.edit("implementation_plan.md", (text) => setAfter(text, change.id, change, predecessor));
    }
  });
}
