// The person takes back a hunk, a file, a task or a change, or takes that back in turn.
import { refusal } from "../../protocol/refusal";
import {
  CONTENT_NOT_KEPT,
  HAS_FOUND_WRITES,
  HUNK_OUTDATED,
  NOTHING_TO_REDO,
  NOTHING_TO_UNDO,
  REDO_CONFLICTS,
  UNDO_CONFLICTS,
} from "../../protocol/refusals/work";
import { byCommand, type UndoPreview, type UndoTarget } from "../../protocol/work/undo/preview";
import { redoableUndos } from "../../protocol/work/undo/redoable";
import type { Project } from "../../store/projects/project";
import { planRedo, type RedoPlan } from "../../store/work/undo/plan-redo";
import { planUndo, type ReversalPlan } from "../../store/work/undo/plan-undo";
import { readWorkLog } from "../../store/work/work-log";
import type { Said } from "../answers/post";
import { transact, type Transaction } from "../transaction";
import { catchUp } from "./catch-up";
import { filesOf, findChange, findFor, type FoundChange } from "./history";
import { beginReversal, finishReversal, previewOf, type Reversed } from "./reversal";

export interface UndoRequest extends UndoTarget, Said {
  id?: string;
}

export function previewUndo(project: Project, id: string, target: UndoTarget): UndoPreview {
  catchUp(project);
  return previewOf(planFor(project, findFor(project, undefined, { id }), target));
}

export function undo(project: Project, request: UndoRequest): Promise<Reversed> {
  return reverse(project, request, (transaction, found, finished) => {
    const plan = planFor(transaction.project, found, request);
    const { steps, conflicts, unkept, unmoved } = plan;
    // The person asks again for what was cut short, and that is now done.
    if (finished && steps.length + conflicts.length === 0) return finished;
    if (plan.found.length > 0 && !request.found) throw refusal(HAS_FOUND_WRITES, { writes: byCommand(plan.found) });
    if (conflicts.length > 0) throw refusal(UNDO_CONFLICTS, { files: conflicts });
    if (steps.length > 0) return beginReversal(transaction, found, plan, {}, request);
    if (unkept.length > 0) throw refusal(CONTENT_NOT_KEPT, { files: unkept });
    if (unmoved.length > 0) throw refusal(UNDO_CONFLICTS, { files: unmoved });
    throw refusal(NOTHING_TO_UNDO, { id: request.task || found.id });
  });
}

/** Takes back the latest undo of which anything can come back. A file with a conflict is left for a later redo. */
export function redo(project: Project, request: Said & { id?: string }): Promise<Reversed> {
  return reverse(project, request, (transaction, found, finished) => {
    const log = readWorkLog(found.log);
    let stuck: RedoPlan | undefined;
    for (const undone of redoableUndos(log)) {
      const plan = planRedo(transaction.project, log, undone);
      const left = [...plan.conflicts, ...plan.unkept];
      if (plan.steps.length > 0 || left.length === 0) {
        return {
          ...beginReversal(transaction, found, plan, { redoes: undone.at, left }, request),
          copies: plan.copies,
        };
      }
      stuck ??= plan;
    }
    if (finished) return finished;
    if (stuck?.conflicts.length) throw refusal(REDO_CONFLICTS, { files: stuck.conflicts, copies: stuck.copies });
    throw stuck ? refusal(CONTENT_NOT_KEPT, { files: stuck.unkept }) : refusal(NOTHING_TO_REDO, { id: found.id });
  });
}

/** One that was cut short is finished first, since its log already says that it was made. */
async function reverse(
  project: Project,
  request: UndoRequest,
  act: (transaction: Transaction, found: FoundChange, finished: Reversed | undefined) => Reversed,
): Promise<Reversed> {
  const { id } = findFor(project, request.session, request);
  const find = ({ projectState }: Transaction): FoundChange => findChange(project, projectState, id);
  const finished = await transact(project, undefined, (transaction) =>
    finishReversal(transaction, find(transaction), request),
  );
  return transact(project, undefined, (transaction) => act(transaction, find(transaction), finished));
}

function planFor(project: Project, found: FoundChange, target: UndoTarget): ReversalPlan {
  const { task, paths = [], hunk } = target;
  if (hunk && !filesOf(project, found, { task, paths, since: hunk.since }).some(({ stamp }) => stamp === hunk.stamp)) {
    throw refusal(HUNK_OUTDATED, { file: paths.join() });
  }
  const plan = planUndo(project, readWorkLog(found.log), found.plan.tasks, target);
  return { ...plan, tasks: tasksToReopen(found, plan, target) };
}

/** A hunk is too little to reopen a task. A closed change that is undone whole stays closed, and so does one that no plan was approved for. */
function tasksToReopen(
  { plan, closed, record }: FoundChange,
  { tasks }: ReversalPlan,
  { task, paths, hunk }: UndoTarget,
): string[] {
  const whole = task === undefined && paths === undefined;
  if (hunk || (closed && (whole || !record.receipt || closed.outcome === "abandoned"))) return [];
  return plan.tasks.flatMap(({ id, status }) => (status === "x" && (whole || tasks.includes(id)) ? [id] : []));
}
