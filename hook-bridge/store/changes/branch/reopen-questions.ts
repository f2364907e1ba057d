// The wishes to reopen a change that no permission prompt could put to the person.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../../../protocol/dates";
import type { ClosedChange } from "../../../protocol/schemas/closed-change";
import { reopenQuestionSchema, type ReopenQuestion } from "../../../protocol/schemas/reopening";
import { namesIn, readOrEmpty } from "../../files/disk";
import { readDisposable, writeDisposable } from "../../files/json-file";
import type { Project } from "../../projects/project";
import { fileNameOf, readSession } from "../../sessions/sessions";
import { readClosed } from "../closed";
import { readFilings } from "./filings";

const LONGEST_MS = 7 * DAY_MS;

export function keepQuestion(project: Project, question: ReopenQuestion): void {
  writeDisposable(pathOf(project, question.change), question);
}

export function dropQuestion(project: Project, id: string): void {
  rmSync(pathOf(project, id), { force: true });
}

/** One stands while its change is closed as it was and not merged, and its session has not turned to a plan of its own. */
export function standingQuestions(project: Project): (ReopenQuestion & { closed: ClosedChange })[] {
  const folder = join(project.store, "reopening");
  return namesIn(folder).flatMap((name) => {
    const question = readDisposable(readOrEmpty(join(folder, name)), reopenQuestionSchema);
    if (!question || Date.now() - question.at > LONGEST_MS) return [];
    const { change, closedAt, session } = question;
    const closed = readClosed(project, change);
    if (closed?.closedAt !== closedAt || closed.undone) return [];
    const own = readSession(project.places, session).changes?.[project.name];
    const hasMovedOn = own !== undefined && (readClosed(project, own)?.closedAt ?? Infinity) > question.at;
    const isMerged = readFilings(project).some(({ id, merged }) => id === change && merged);
    return hasMovedOn || isMerged ? [] : { ...question, closed };
  });
}

function pathOf({ store }: Project, id: string): string {
  return join(store, "reopening", `${fileNameOf(id)}.json`);
}
