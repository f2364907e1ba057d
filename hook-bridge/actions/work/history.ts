// A change by its ID, live or closed, and a project's closed changes.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { sectionsOf } from "../../protocol/markdown/line-forms";
import { scanAll } from "../../protocol/markdown/lines";
import { archivedChanges } from "../../protocol/messages/archived";
import type { Recorded } from "../../protocol/messages/work-facts";
import { planOf, type Plan } from "../../protocol/plan/change";
import { refusal } from "../../protocol/refusal";
import { NONE_ON_BRANCH } from "../../protocol/refusals/changes";
import { NOT_ITS_TASK } from "../../protocol/refusals/work";
import { belongsTo, type ProjectState } from "../../protocol/rules/gate";
import type { ClosedChange } from "../../protocol/schemas/closed-change";
import type { ChangedFile, WorkSelection } from "../../protocol/work/changed-file";
import { isOfTask } from "../../protocol/work/entries";
import { closedOf, readFilings } from "../../store/changes/branch/filings";
import { filingsOn } from "../../store/changes/branch/on-branch";
import { readProjectState } from "../../store/changes/changes";
import { closedIds, readClosed } from "../../store/changes/closed";
import { readArtifact } from "../../store/projects/artifacts";
import type { Project } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { branchIn, isOnDefaultBranch } from "../../store/repository/branches";
import { readSession } from "../../store/sessions/sessions";
import { readChains, toDisk } from "../../store/work/chains";
import { changedFiles } from "../../store/work/changed-files";
import { logPath } from "../../store/work/work-log";
import { pickChange } from "../transaction";
import { catchUp } from "./catch-up";

/** `closed` is undefined for a live one. */
export interface FoundChange extends Recorded {
  log: string;
  closed: ClosedChange | undefined;
}

/** Without an ID: the session's change unless it is another branch's, or else this checkout's. */
export function findChange(
  project: Project,
  projectState: ProjectState,
  id: string | undefined,
  boundTo?: string,
): FoundChange {
  const own = projectState.bound || !isOfAnotherBranch(project, boundTo) ? boundTo : undefined;
  const named = id?.toUpperCase() ?? own ?? changeOfCheckout(project, projectState);
  const isLive = projectState.changes.some(({ change }) => change.id === named);
  const closed = named === undefined || isLive ? undefined : closedChange(project, named);
  if (closed) return { ...closed, closed, log: logPath(project, "closed", closed.id) };

  const { change, record, evidence, work } = pickChange(projectState, named);
  const log = logPath(project, "changes", change.id);
  return { id: change.id, plan: planOf(change), record, evidence, work, log, closed: undefined };
}

/** The change that a command of the session's means. Given only a task, that is the change that has it. */
export function findFor(
  project: Project,
  session: string | undefined,
  { id, task }: { id?: string; task?: string },
): FoundChange {
  const present = readSession(project.places, session);
  const projectState = readProjectState(project, readSettings(project.places), present);
  const has = ({ tasks }: Plan): boolean => tasks.some((each) => each.id === task);
  const owner = (): string | undefined =>
    projectState.changes.find(({ change }) => has(change))?.change.id ??
    closedChanges(project).find(({ plan }) => has(plan))?.id;
  const found = findChange(project, projectState, id ?? (task && owner()), present.changes?.[project.name]);
  if (task && !has(found.plan)) throw refusal(NOT_ITS_TASK, { task, id: found.id });
  return found;
}

/** A live change's are as the disk has them. Once the contents have expired, a closed change's are only named. */
export function filesOf(
  project: Project,
  { log, plan, work }: Pick<FoundChange, "log" | "plan" | "work">,
  selection: WorkSelection = {},
): ChangedFile[] {
  const isLive = dirname(log) === dirname(logPath(project, "changes", ""));
  if (isLive) catchUp(project);
  if (existsSync(log)) {
    const chains = readChains(log, plan.tasks).filter(({ file }) => selection.paths?.includes(file) ?? true);
    const present = chains.map((chain) => (isLive && existsSync(chain.checkout) ? toDisk(chain) : chain));
    return changedFiles(project.places, present, selection);
  }
  const { task, others } = selection;
  return (others ? [] : work.files)
    .filter((file) => isOfTask(file, task))
    .map((file) => {
      return { ...file, checkout: "", stamp: "", before: "", after: "", omitted: "unrecorded", kept: false, found: [] };
    });
}

export function closedChange(project: Project, id: string): ClosedChange | undefined {
  return readClosed(project, id) ?? closedChanges(project).find((closed) => closed.id === id);
}

/** The latest first. Those that the store does not know are told from the artifacts. */
export function closedChanges(project: Project): ClosedChange[] {
  const stored = new Set(closedIds(project));
  const texts = [
    readArtifact(project, "task.md"),
    readArtifact(project, "implementation_plan.md"),
    readArtifact(project, "walkthrough.md"),
  ] as const;
  return archivedChanges(...texts).map((told) => (stored.has(told.id) && readClosed(project, told.id)) || told);
}

/** True for a closed change that is known to be on a branch which this checkout is not on. */
export function isOfAnotherBranch(project: Project, id: string | undefined): boolean {
  const { root, foundIn = root } = project;
  const filing = id === undefined ? undefined : readFilings(project).find((each) => each.id === id);
  return (
    filing !== undefined && !!closedOf(project, filing) && !filingsOn(project, foundIn).some((each) => each.id === id)
  );
}

/** Its only live change, or else the one that was closed last on its branch. Undefined where the project has none. */
function changeOfCheckout(project: Project, projectState: ProjectState): string | undefined {
  const { root, foundIn = root } = project;
  const changes = projectState.changes.filter(
    (state) => belongsTo(state, project.foundIn) || !state.checkouts.some(existsSync),
  );
  if (changes.length > 0) return pickChange({ ...projectState, changes }, undefined).change.id;

  const filed = filingsOn(project, foundIn).find((filing) => closedOf(project, filing));
  if (filed) return filed.id;
  // One that was closed on another computer has no branch on record.
  const known = new Set(
    [...readFilings(project), ...projectState.changes.map(({ change }) => change)].map(({ id }) => id),
  );
  const ids = sectionsOf(scanAll(readArtifact(project, "task.md")).lines).map(({ id }) => id);
  const unfiled = isOnDefaultBranch(foundIn) ? ids.find((id) => !known.has(id)) : undefined;
  if (unfiled !== undefined || ids.length === 0) return unfiled;
  throw refusal(NONE_ON_BRANCH, { branch: branchIn(foundIn) ?? foundIn });
}
