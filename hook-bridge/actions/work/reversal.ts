// Carries out an undo or a redo, so that a kill at any moment loses nothing.
import { setMarker, setTasks } from "../../protocol/artifacts/task-edits";
import { taskRange } from "../../protocol/plan/change";
import { isRefusal } from "../../protocol/refusal";
import { isEntry, type LogEntry, type Reversal } from "../../protocol/schemas/work";
import { listOf } from "../../protocol/words";
import type { UndoPreview } from "../../protocol/work/undo/preview";
import { writeClosed } from "../../store/changes/closed";
import { summariseClosed } from "../../store/changes/summary";
import { compareContents } from "../../store/work/changed-files";
import { noteEdits } from "../../store/work/known";
import { carryOut } from "../../store/work/undo/carry-out";
import { entriesFor, stepsIn } from "../../store/work/undo/logged-steps";
import type { ReversalPlan } from "../../store/work/undo/plan-undo";
import { folderOf } from "../../store/work/undo/rehearsal";
import { appendWorkLog, logPath, readWorkLog } from "../../store/work/work-log";
import { announce, postAnswer, type Said } from "../answers/post";
import { reopenIn } from "../answers/reopen";
import type { Transaction } from "../transaction";
import type { FoundChange } from "./history";

/** `copies` says where the undone contents are that a redo could not bring back. */
export type Reversed = UndoPreview & { id: string; copies?: string[] };

/** Both sides of every file are on disk, and in the log, before the first file is touched. */
export function beginReversal(
  transaction: Transaction,
  found: FoundChange,
  plan: ReversalPlan,
  redo: Pick<Reversal, "redoes" | "left">,
  said: Said,
): Reversed {
  // The time is its name too, so it is never that of an earlier one.
  const at = Math.max(Date.now(), (lastBegun(readWorkLog(found.log))?.at ?? 0) + 1);
  const entries = plan.steps
    .flatMap((step) => entriesFor(transaction.project, step))
    .map((entry, index): LogEntry => ({ ...entry, id: `${at}.${index}`, origin: "undo", reversal: at }));
  const begun = { ...redo, at, tasks: plan.tasks };
  appendWorkLog(found.log, ...entries, { begun });
  complete(transaction, found, begun, entries, said);
  return { id: found.id, ...previewOf(plan) };
}

/** Carries out the log's last reversal, unless that is done. */
export function finishReversal(transaction: Transaction, found: FoundChange, said: Said): Reversed | undefined {
  const log = readWorkLog(found.log);
  const begun = lastBegun(log);
  if (!begun || log.some(({ finished }) => finished === begun.at)) return undefined;
  const entries = log.filter(({ reversal }) => reversal === begun.at);
  complete(transaction, found, begun, entries, said);
  const steps = stepsIn(transaction.project, entries).flatMap(({ step }) => step ?? []);
  const { tasks, left = [] } = begun;
  return { id: found.id, ...previewOf({ steps, conflicts: left, unkept: [], unmoved: [], found: [], tasks }) };
}

export function previewOf({ steps, conflicts, unkept, unmoved, found, tasks }: ReversalPlan): UndoPreview {
  const inOrder = steps.toSorted((one, other) => Number(one.file > other.file) - Number(one.file < other.file));
  const files = inOrder.flatMap((step) => {
    const sides = step.kind === "edit" && compareContents(step.present, step.result);
    return sides ? { path: step.file, checkout: step.checkout, tasks: [], stamp: "", ...sides } : [];
  });
  const moves = inOrder.flatMap((step) => (step.kind === "move" ? { from: step.file, to: step.to } : []));
  return { files, moves, conflicts, unkept, unmoved, found, tasks };
}

function lastBegun(log: LogEntry[]): Reversal | undefined {
  return log.findLast(({ begun }) => begun)?.begun;
}

/** A file that cannot be written is named once the rest are done, and holds up no later undo or redo. */
function complete(
  transaction: Transaction,
  found: FoundChange,
  begun: Reversal,
  entries: LogEntry[],
  said: Said,
): void {
  const { project } = transaction;
  const failures = new Map<string, Error>();
  for (const { step } of stepsIn(project, entries)) {
    if (!step) continue;
    try {
      carryOut(project, step);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      for (const file of [step.file, step.kind === "move" ? step.to : step.file]) failures.set(file, error);
    }
  }
  const logNow = settleChange(transaction, found, begun, { ...said, reason: reasonOf(begun, entries) });
  const written = entries.filter(isEntry).filter(({ file }) => !failures.has(file));
  noteEdits(
    project.places,
    written.map((entry) => ({ ...entry, checkout: folderOf(project, entry.checkout), log: logNow, by: found.id })),
  );
  appendWorkLog(logNow, { finished: begun.at });
  const [failure] = failures.values();
  if (failure) throw failure;
}

/** Sets the boxes and tells the agent. A closed change with a task to do again is reopened. Returns where its log is then. */
function settleChange(transaction: Transaction, found: FoundChange, begun: Reversal, said: Said): string {
  const { project, settings } = transaction;
  const { id, closed } = found;
  const isUndo = begun.redoes === undefined;
  const kind = isUndo ? "undone" : "redone";
  if (closed && (begun.tasks.length === 0 || !isUndo)) {
    const now = summariseClosed(project, settings, { ...closed.plan, id });
    // The record goes on saying what was filed.
    writeClosed(project, {
      ...closed,
      undone: now.files.length === 0,
      work: { ...closed.work, stamp: now.stamp, canRedo: now.canRedo },
    });
    announce(project, id, { kind, at: begun.at, door: said.door, reason: said.reason, comments: [] }, said.session);
    return found.log;
  }
  if (closed) reopenIn(transaction, id);
  const [from, box] = isUndo ? (["x", " "] as const) : ([" ", "x"] as const);
  transaction.edit("task.md", (text) =>
    setTasks(
      setMarker(text, id, "VERIFIED", false),
      id,
      (task) => begun.tasks.includes(task.id) && task.status === from,
      box,
    ),
  );
  postAnswer(transaction, id, { ...said, kind });
  return logPath(project, "changes", id);
}

function reasonOf({ tasks, redoes }: Reversal, entries: LogEntry[]): string {
  const boxes = tasks.length > 0 ? `${redoes === undefined ? "Open" : "Done"} again: ${taskRange(tasks)}. ` : "";
  const files = new Set(entries.flatMap(({ file, ignoredMove }) => file ?? ignoredMove?.to ?? []));
  return `${boxes}Files: ${listOf([...files].sort(), 20) || "none"}.`;
}
