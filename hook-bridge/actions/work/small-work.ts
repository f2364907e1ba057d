// Hotfixes that file themselves: what was written under no change, and an approved hotfix that has no checks.
import { existsSync, rmSync } from "node:fs";
import { setIndex } from "../../protocol/artifacts/plan-edits";
import { setTasks } from "../../protocol/artifacts/task-edits";
import { RECORD_WORDS } from "../../protocol/messages/record-words";
import { walkthroughEntry } from "../../protocol/messages/walkthrough-entry";
import { isOpen, planOf } from "../../protocol/plan/change";
import { isProse } from "../../protocol/plan/scope";
import { isOverQuickLimit } from "../../protocol/rules/leave";
import { canClose, isUnplanned } from "../../protocol/rules/phase";
import { filesItself } from "../../protocol/rules/stop";
import { awaitsAcceptance, type ClosedChange } from "../../protocol/schemas/closed-change";
import type { Leave } from "../../protocol/schemas/session";
import { isWrite } from "../../protocol/schemas/work";
import { clip } from "../../protocol/words";
import { chainsWithWork } from "../../protocol/work/chain";
import { entriesOf } from "../../protocol/work/entries";
import { sizeOfWork } from "../../protocol/work/flags/large-hotfix";
import { keepLines } from "../../store/changes/branch/kept-lines";
import { readClosed, writeClosed } from "../../store/changes/closed";
import { summariseClosed } from "../../store/changes/summary";
import { sizeAfter } from "../../store/changes/work-reading";
import { readArtifact } from "../../store/projects/artifacts";
import type { Project } from "../../store/projects/project";
import { readSession } from "../../store/sessions/sessions";
import { sessionOf } from "../../store/sessions/transitions";
import { appendWorkLog, logPath, moveLog, readWorkLog } from "../../store/work/work-log";
import { closeIn } from "../close";
import { createIn } from "../plans/submit";
import { rereadChange, transact, type Transaction } from "../transaction";
import { isCode } from "./intend";

/**
 * Files what a session wrote in a pause or under a leave. Later turns of the same pause or exploration add to the
 * same hotfix, so that one undo takes all of it back. Where the `signOff` setting wants the person's word first, the
 * hotfix stays live until they give it.
 */
export async function fileUnplanned(project: Project, session: string): Promise<ClosedChange | undefined> {
  const path = logPath(project, "unplanned", session);
  if (!existsSync(path)) return undefined;
  return transact(project, undefined, (transaction) => {
    const { places, name, entry } = transaction.project;
    const { leave: lastLeave, filed, changes } = readSession(places, session);
    const writes = readWorkLog(path).filter(isWrite);
    const at = writes[0]?.at ?? 0;
    const isUnderLeave = lastLeave?.project === name && lastLeave.since <= at && at <= lastLeave.until + 60_000;
    const leave = isUnderLeave ? lastLeave : undefined;
    const worked = chainsWithWork(entriesOf(readWorkLog(path), []));
    if (!worked.some(({ file }) => leave !== undefined || isCode(transaction.settings, file))) {
      rmSync(path, { force: true });
      return undefined;
    }

    const spell = leave?.since ?? entry?.pausedUntil ?? at;
    const earlier = filed?.spell === spell ? readClosed(transaction.project, filed.id) : undefined;
    const waiting = transaction.projectState.changes.find(
      ({ change, record }) => filed?.spell === spell && change.id === filed.id && isUnplanned(record),
    )?.change.id;
    if (waiting) moveLog(path, logPath(transaction.project, "changes", waiting));
    const id = waiting ?? (earlier && addTo(transaction, earlier, path)) ?? fileNew(transaction, path, leave);
    const hasOwn = transaction.projectState.changes.some(({ change }) => change.id === changes?.[name]);
    sessionOf(places, session).fileUnplanned(name, { id, spell }, { joins: !hasOwn });
    return readClosed(transaction.project, id);
  });
}

/** Ticks its tasks, and closes it unless the `signOff` setting wants the person's word first. */
export function fileHotfix(project: Project, session: string): Promise<ClosedChange | undefined> {
  return transact(project, session, (transaction) => {
    const { bound } = transaction.projectState;
    if (!bound || !filesItself(bound) || !bound.work.files.some(({ path }) => !isProse(path))) return undefined;
    const { id } = bound.change;
    if (!readWorkLog(logPath(transaction.project, "changes", id)).some((write) => write.session === session))
      return undefined;
    transaction.edit("task.md", (text) => setTasks(text, id, isOpen, "x"));
    const state = rereadChange(transaction, id);
    if (!canClose(state)) return undefined;
    closeIn(transaction, state, {});
    return readClosed(transaction.project, id);
  });
}

function fileNew(transaction: Transaction, log: string, leave: Leave | undefined): string {
  const { project, settings } = transaction;
  const words = RECORD_WORDS[settings.language];
  const title = clip(leave?.request.split("\n", 1).join("").trim() || (leave ? words.exploration : words.inPause), 120);
  const prose = leave && leave.request.trim() !== title ? leave.request : "";
  const { id } = createIn(
    transaction,
    { title, prose, tasks: [{ title, details: "", status: "x" }], scope: [], checks: [] },
    true,
  );

  const isQuick =
    leave?.kind === "quick" && !isOverQuickLimit(sizeOfWork(sizeAfter(project.places, readWorkLog(log), [])));
  const writes = readWorkLog(log).map((write) => ({ ...write, unplanned: isQuick ? undefined : true }));
  appendWorkLog(logPath(project, "changes", id), ...writes);
  rmSync(log);
  const plan = planOf(rereadChange(transaction, id).change);
  const receipt = isQuick
    ? { change: id, root: project.root, door: "quick" as const, at: leave.since, plan }
    : undefined;
  transaction.record(id, { receipt, unplanned: plan });
  const state = rereadChange(transaction, id);
  if (canClose(state)) closeIn(transaction, { ...state, record: { ...state.record, unplanned: undefined } }, {});
  else transaction.edit("implementation_plan.md", (text) => setIndex(text, id, state.change, "/"));
  return id;
}

/** Undefined once the person has answered that hotfix, or has edited its entry. */
function addTo(transaction: Transaction, earlier: ClosedChange, log: string): string | undefined {
  const { project, settings } = transaction;
  const { id, plan } = earlier;
  const entryOf = (closed: ClosedChange): string => walkthroughEntry(closed, settings.language).entry;
  if (!awaitsAcceptance(earlier) || !readArtifact(project, "walkthrough.md").includes(entryOf(earlier)))
    return undefined;

  const path = logPath(project, "closed", id);
  moveLog(log, path);
  const closed = { ...earlier, work: summariseClosed(project, settings, { ...plan, id }) };
  writeClosed(project, closed);
  keepLines(project, closed, path);
  transaction.edit("walkthrough.md", (text) => text.replace(entryOf(earlier), () => entryOf(closed)));
  return id;
}
