import { proveRun, recordProof } from "../actions/proof/on-request";
import { changesToCheck } from "../actions/work/checkable";
import { disown, type FoundTarget } from "../actions/work/disown";
import { closedChange, closedChanges, filesOf } from "../actions/work/history";
import type { Reversed } from "../actions/work/reversal";
import { previewUndo, redo, undo } from "../actions/work/undo";
import type { ClosedChange } from "../protocol/schemas/closed-change";
import { NO_WORK } from "../protocol/schemas/summary";
import type { ChangedFile, WorkSelection } from "../protocol/work/changed-file";
import { readTests } from "../protocol/work/test-output/read-tests";
import type { TestFailure } from "../protocol/work/test-output/report";
import type { UndoPreview, UndoTarget } from "../protocol/work/undo/preview";
import { runtime } from "../runtime/runtime";
import { readClosed } from "../store/changes/closed";
import { loadBoard } from "../store/projects/artifacts";
import type { Places } from "../store/projects/places";
import { CHECK_TIMEOUT_MS } from "../store/repository/run-checks";
import { readOutput } from "../store/work/check-output";
import { logPath } from "../store/work/work-log";
import { findProject } from "./find-project";

/** An ID may be a closed change's too. */
export type WorkActions = {
  readWork(project: string, id: string, selection: WorkSelection): ChangedFile[];
  /** The latest first. */
  readHistory(project: string): ClosedChange[];
  readClosed(project: string, id: string): ClosedChange | undefined;
  /** What a check printed in `checkout`, and the failures in it. Undefined once it is no longer kept. */
  readOutput(log: string, checkout: string): { output: string; failures: TestFailure[] } | undefined;
  /** Makes the proof runs for the checks that ran in `checkout`, with no time limit. */
  prove(project: string, id: string, checkout: string): Promise<void>;
  previewUndo(project: string, id: string, target: UndoTarget): UndoPreview;
  undo(project: string, id: string, target: UndoTarget): Promise<UndoPreview>;
  /** Takes back the latest undo. */
  redo(project: string, id: string): Promise<Reversed>;
  /** "This was me". */
  disown(project: string, id: string, target: FoundTarget): Promise<void>;
};

export function workActions(places: Places): WorkActions {
  return {
    readWork(name, id, selection) {
      const project = findProject(places, name);
      const closed = readClosed(project, id);
      const change = loadBoard(project).changes.find((each) => each.id === id);
      // The review asks at every write, so this does not weigh the evidence.
      const shown = change
        ? { plan: change, work: NO_WORK, log: logPath(project, "changes", id) }
        : closed && { ...closed, log: logPath(project, "closed", id) };
      return shown ? filesOf(project, shown, selection) : [];
    },
    readOutput(log, folder) {
      const output = readOutput(places, log);
      return output === undefined ? undefined : { output, failures: readTests(output, { folder })?.failures ?? [] };
    },
    async prove(name, id, checkout) {
      const project = findProject(places, name);
      const limits = { env: runtime().env, signal: new AbortController().signal, timeoutMs: CHECK_TIMEOUT_MS };
      const site = { project, checkout };
      for (const state of changesToCheck(site, id, undefined))
        await recordProof(project, await proveRun(site, state, limits));
    },
    previewUndo: (project, id, target) => previewUndo(findProject(places, project), id, target),
    undo: (project, id, target) => undo(findProject(places, project), { ...target, id, door: "obsidian" }),
    redo: (project, id) => redo(findProject(places, project), { id, door: "obsidian" }),
    disown: (project, id, target) => disown(findProject(places, project), id, target),
    readHistory: (project) => closedChanges(findProject(places, project)),
    readClosed: (project, id) => closedChange(findProject(places, project), id),
  };
}
