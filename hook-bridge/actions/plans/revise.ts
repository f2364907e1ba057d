// Replaces a change's plan, and loses nothing that a person typed into it.
import { nextTaskNumber } from "../../protocol/artifacts/next-ids";
import { keepReplaced, undoneEdits } from "../../protocol/artifacts/replaced";
import { NOTHING_UNDONE, undoneLines, type UndoneEdits } from "../../protocol/plan/undone-edits";
import { asReformatted, revisedFiles, withoutNotes, type PlanFiles } from "../../protocol/artifacts/revision";
import { dayOf } from "../../protocol/dates";
import { revisionNotice } from "../../protocol/messages/hand-edits";
import { RECORD_WORDS } from "../../protocol/messages/record-words";
import { allot } from "../../protocol/plan/allot";
import { withoutTypedReason } from "../../protocol/plan/carry-over";
import { isBlockedOrSkipped, planOf, type Change, type Plan } from "../../protocol/plan/change";
import type { Draft } from "../../protocol/plan/draft";
import { refusal } from "../../protocol/refusal";
import { UNDOES_HAND_EDITS } from "../../protocol/refusals/plans";
import { reasonsOf, isHeldByPerson } from "../../protocol/rules/task-reasons";
import { overriddenEdits } from "../../protocol/rules/review";
import type { ChangeRecord } from "../../protocol/schemas/change-record";
import type { StagedChange } from "../../protocol/rules/phase";
import type { Submission } from "../../protocol/schemas/submission";
import { keepDrafts, readDrafts } from "../../store/changes/drafts";
import { loadSubmission, saveSubmission } from "../../store/changes/submission";
import { readArtifact } from "../../store/projects/artifacts";
import type { Project } from "../../store/projects/project";
import type { Transaction } from "../transaction";

interface Revision {
  before: PlanFiles;
  after: PlanFiles;
  plan: Plan;
  submission: Submission;
  /** What the agent had written before. */
  written: { plan: Plan | undefined; reasons: string[] };
  undone: UndoneEdits;
}

/** What `draft` would make of a change. It writes nothing. */
export function revisionOf(project: Project, change: Change, draft: Draft): Revision {
  const before = { tasks: readArtifact(project, "task.md"), plan: readArtifact(project, "implementation_plan.md") };
  const submission = loadSubmission(project, change);
  const { plan: last, agentReasons } = submission;
  const plan = withoutNotes(allot(draft, nextTaskNumber(before.tasks, before.plan), change), change);
  const after = revisedFiles(before, change, plan, last);
  const reasons = Object.values(agentReasons).map(({ reason }) => reason);
  const written = { plan: last && asReformatted(last, change), reasons };
  return { before, after, plan, submission, written, undone: undoneEdits(change.id, written, before, after) };
}

/**
 * A draft that would undo a hand edit is refused once, which tells its author of the edit. One that the person has
 * `accepted` as it is goes through. The notice is for the agent.
 */
export function replacePlan(
  transaction: Transaction,
  { change, record }: StagedChange,
  draft: Draft,
  accepted: boolean,
): { plan: Plan; notice: string } {
  const { project, settings } = transaction;
  const { id } = change;
  const { before, after, plan, submission, written, undone } = revisionOf(project, change, draft);
  const { plan: last, agentReasons, told } = submission;
  const lines = undoneLines(undone);
  const known = new Set(told);
  if (!accepted && lines.some((line) => !known.has(line))) {
    saveSubmission(project, id, { ...submission, told: lines });
    throw refusal(UNDOES_HAND_EDITS, { id, undone });
  }

  if (!accepted && lines.length > 0) transaction.record(id, { overridden: withEarlier(record, undone) });
  if (after !== before) {
    const drafts = readDrafts(project, id);
    if (!record.receipt && !record.seen) transaction.record(id, { seen: planOf(change) });
    // What was typed by hand is kept in the same write that first drops any of it.
    const title = `${RECORD_WORDS[settings.language].replaced}: ${id}, ${dayOf(new Date())}`;
    transaction.edit("implementation_plan.md", (present) => {
      const files = { ...before, plan: present };
      const revised = revisedFiles(files, change, plan, last);
      return keepReplaced(revised.plan, title, undoneEdits(id, written, files, revised).dropped);
    });
    transaction.edit("task.md", (tasks) => revisedFiles({ ...before, tasks }, change, plan, last).tasks);
    // Unsent comments stay with the change, however little of its text does.
    if (drafts.length > 0) keepDrafts(project, id, drafts);
  }
  const earlier = new Map(change.tasks.map((task) => [task.id, task]));
  const newlyStopped = plan.tasks.filter((task) => !isBlockedOrSkipped(earlier.get(task.id) ?? { status: " " }));
  const own = { ...agentReasons, ...reasonsOf(newlyStopped) };
  const submitted = new Map(last?.tasks.map((task) => [task.id, task]));
  const tasks = plan.tasks.map((task) => withoutTypedReason(task, submitted.get(task.id), change.filterTag));
  saveSubmission(project, id, { plan: { ...plan, tasks }, agentReasons: own });

  const held = plan.tasks.filter((task) => isHeldByPerson(task, own));
  const reopened = plan.tasks.filter(({ id, status }) => status !== "x" && earlier.get(id)?.status === "x");
  return { plan, notice: revisionNotice(undone, held, reopened) };
}

/** Together with what earlier revisions undid, if the person has not answered since. */
function withEarlier(record: ChangeRecord, undone: UndoneEdits): ChangeRecord["overridden"] {
  const earlier = overriddenEdits({ record }) ?? NOTHING_UNDONE;
  const all = (kind: keyof UndoneEdits): string[] => [...new Set([...earlier[kind], ...undone[kind]])];
  const answers = record.answers?.length ?? 0;
  return { dropped: all("dropped"), restored: all("restored"), moved: all("moved"), answers };
}
