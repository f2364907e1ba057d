// The frame around every action that writes: the project's lock, and its state as it is under that lock.
import type { ArtifactName } from "../protocol/plan/change";
import { refusal } from "../protocol/refusal";
import { NO_LIVE_CHANGE, NOT_AMONG_LIVE, NOT_LIVE, WHICH_CHANGE } from "../protocol/refusals/changes";
import { BLOCKING_FAULT } from "../protocol/refusals/plans";
import { blockingFault, type ProjectState } from "../protocol/rules/gate";
import { awaitsApproval, type ChangeState } from "../protocol/rules/phase";
import type { ChangeRecord } from "../protocol/schemas/change-record";
import type { Settings } from "../protocol/schemas/settings";
import { readChangeRecord, readProjectState, writeChangeRecord } from "../store/changes/changes";
import { editText } from "../store/files/durable";
import { withLock } from "../store/files/lock";
import { artifactPath } from "../store/projects/artifacts";
import { holdsArtifacts, type Project } from "../store/projects/project";
import { readSettings } from "../store/projects/settings";
import { isSettled } from "../store/projects/settled";
import { readSession } from "../store/sessions/sessions";
import { keepOverview } from "./notes/overview";
import { recordRepository } from "./projects/record-repository";
import { registerProject } from "./projects/register";
import { adoptStrays, catchUpIfAble } from "./work/catch-up";

export interface Transaction {
  project: Project;
  settings: Settings;
  projectState: ProjectState;
  /** The session's change, even once it is filed: a command without an ID must not reach another in its place. */
  boundTo: string | undefined;
  edit(name: ArtifactName, edit: (text: string) => string): void;
  /** Merges into the change's record; a field set to undefined is dropped. */
  record(id: string, fields: ChangeRecord): void;
}

export async function transact<Result>(
  given: Project,
  session: string | undefined,
  work: (transaction: Transaction) => Result,
  { catchesUp } = { catchesUp: true },
): Promise<Result> {
  const project = await registerProject(given);
  const outcome = await withLock(project.store, () => {
    if (catchesUp) catchUpIfAble(project);
    const settings = readSettings(project.places);
    const present = readSession(project.places, session);
    const result = work({
      project,
      settings,
      projectState: readProjectState(project, settings, present),
      boundTo: present.changes?.[project.name],
      edit: (name, edit) => editText(artifactPath(project, name), edit),
      record: (id, fields) => writeChangeRecord(project, id, { ...readChangeRecord(project, id), ...fields }),
    });
    if (session !== undefined) adoptStrays(project, session);
    keepOverview(project);
    return result;
  });
  // The action may have made the project's artifacts.
  const present = { ...project, hasArtifacts: project.hasArtifacts || holdsArtifacts(project.artifacts) };
  if (present.hasArtifacts && !isSettled(present)) await recordRepository(present);
  return outcome;
}

/**
 * The change that `id` names; without one, the session's change, or the only one that `fits`. Where the session's does
 * not fit and another does, either may be meant: a second /pace approve must not approve a plan that nobody has read.
 */
export function pickChange(
  projectState: ProjectState,
  id: string | undefined,
  fits: (state: ChangeState) => boolean = () => true,
): ChangeState {
  const { changes, faults } = projectState;
  const state =
    id === undefined ? meantChange(projectState, fits) : changes.find(({ change }) => change.id === id.toUpperCase());

  const fault = blockingFault(faults, state);
  if (fault) throw refusal(BLOCKING_FAULT, { fault });
  if (state) return state;
  const live = changes.map(({ change, phase }) => ({ id: change.id, phase }));
  if (changes.length === 0) throw id === undefined ? refusal(NO_LIVE_CHANGE) : refusal(NOT_LIVE, { id });
  throw id === undefined ? refusal(WHICH_CHANGE, { live }) : refusal(NOT_AMONG_LIVE, { id, live });
}

/** A change with what the transaction has written to it, which `projectState` does not show. */
export function rereadChange({ project, settings }: Transaction, id: string): ChangeState {
  return pickChange(readProjectState(project, settings), id);
}

function meantChange({ changes, bound }: ProjectState, fits: (state: ChangeState) => boolean): ChangeState | undefined {
  const fitting = changes.filter(fits);
  const candidates = fitting.length > 0 ? fitting : changes;
  if (bound) return candidates.includes(bound) ? bound : undefined;
  // A plan may be answered from anywhere, but another checkout's work has to be named.
  const near = candidates.filter((state) => state.takenIn === undefined || awaitsApproval(state));
  return near.length === 1 ? near[0] : undefined;
}
