// Each closed change's branch, in one journal, so that a branch's changes are found without reading all of them.
import { join } from "node:path";
import type { ClosedChange } from "../../../protocol/schemas/closed-change";
import { filingSchema, type Filing } from "../../../protocol/schemas/filing";
import { appendJournal, readJournal } from "../../files/journal";
import type { Project } from "../../projects/project";
import { readClosed } from "../closed";

export function writeFiling(project: Project, { id, closedAt, checkout, branch, merged }: Filing): void {
  appendJournal(journalPath(project), { id, closedAt, checkout, branch, merged });
}

/** The latest first. Some may be of changes that have been reopened since. */
export function readFilings(project: Project): Filing[] {
  const latest = new Map(readJournal(journalPath(project), filingSchema).map((filing) => [filing.id, filing]));
  return [...latest.values()].sort((one, other) => other.closedAt - one.closedAt);
}

/** Undefined unless the change is still closed as it was filed. */
export function closedOf(project: Project, { id, closedAt }: Filing): ClosedChange | undefined {
  const closed = readClosed(project, id);
  return closed?.closedAt === closedAt ? closed : undefined;
}

function journalPath({ store }: Project): string {
  return join(store, "branches.jsonl");
}
