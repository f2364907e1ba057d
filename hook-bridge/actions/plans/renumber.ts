import { rmSync } from "node:fs";
import { join } from "node:path";
import { setAfter } from "../../protocol/artifacts/plan-edits";
import { renumbered, renumbering } from "../../protocol/artifacts/renumber";
import { dayOf } from "../../protocol/dates";
import { planText } from "../../protocol/plan/plan-text";
import { loadSubmission } from "../../store/changes/submission";
import { namesIn, readOrEmpty } from "../../store/files/disk";
import { writeText } from "../../store/files/durable";
import { planTexts } from "../../store/projects/artifacts";
import type { Project } from "../../store/projects/project";
import { notePersonsWord } from "../../store/projects/rules";
import { tellAgent } from "../../store/sessions/inbox";
import { sessionIds } from "../../store/sessions/sessions";
import { sessionOf } from "../../store/sessions/transitions";
import { transact, type Transaction } from "../transaction";

/**
 * Gives one of two changes that share `id` another, and returns it. This computer's own change is the one that moves,
 * with its approval and its sessions, so the other computer has nothing to do.
 */
export function renumberChange(given: Project, id: string): Promise<string> {
  return transact(given, undefined, (transaction) => {
    const { project } = transaction;
    const texts = planTexts(project);
    const { id: next, isOwn, ids, edits } = renumbering(id, texts, knownPlan(transaction, id), dayOf(new Date()));

    // The store's files are copied first and deleted last, so a crash loses no approval.
    const files = isOwn ? storeFilesOf(project, id) : [];
    for (const { folder, name } of files) {
      writeText(join(folder, next + name.slice(id.length)), renumbered(readOrEmpty(join(folder, name)), ids));
    }
    transaction.edit("implementation_plan.md", edits["implementation_plan.md"]);
    transaction.edit("task.md", edits["task.md"]);
    if (!isOwn) return next;
    notePersonsWord(project, "order");
    for (const { change, record } of transaction.projectState.changes) {
      if (change.after?.id !== id || record.created === undefined) continue;
      transaction.edit("implementation_plan.md", (text) => setAfter(text, change.id, change, next));
    }

    const { places, name: projectName } = project;
    for (const session of sessionIds(places)) sessionOf(places, session).followChange(projectName, id, next);
    for (const { folder, name } of files) rmSync(join(folder, name));
    const pairs = [...ids].map(([before, after]) => `${before} is ${after}`).join(", ");
    const text = `The person renumbered your change, since another had its ID. From here on, ${pairs}.`;
    tellAgent(project, { change: next, text, wakes: "nobody" });
    return next;
  });
}

function knownPlan({ project, projectState }: Transaction, id: string): string {
  const state = projectState.changes.find(({ change }) => change.id === id);
  if (!state) return "";
  const plan = state.record.receipt?.plan ?? state.record.seen ?? loadSubmission(project, state.change).plan;
  return plan ? planText(plan) : "";
}

function storeFilesOf({ store }: Project, id: string): { folder: string; name: string }[] {
  return namesIn(store)
    .map((name) => join(store, name))
    .flatMap((folder) => namesIn(folder).map((name) => ({ folder, name })))
    .filter(({ name }) => name.startsWith(`${id}.`));
}
