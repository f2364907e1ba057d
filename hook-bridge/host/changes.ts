import { reject, requestChanges, revoke } from "../actions/answers/plan";
import { answerTask, sendBack } from "../actions/answers/work";
import { approve, approveTogether, confirmMarked } from "../actions/answers/approve";
import { closeChange } from "../actions/close";
import { importFile, previewImport } from "../actions/plans/import";
import { reorder } from "../actions/plans/order";
import { answerDialog } from "../actions/plans/plan-dialog";
import { createChange } from "../actions/plans/submit";
import { signOff } from "../actions/work/sign-off";
import type { Change, Plan } from "../protocol/plan/change";
import { readSubmission, requirePlanSize } from "../protocol/plan/submission";
import type { ReviewComment } from "../protocol/schemas/answer";
import type { Dialog } from "../protocol/schemas/events";
import type { ImportPreview } from "../protocol/views/import";
import { keepDrafts } from "../store/changes/drafts";
import type { Places } from "../store/projects/places";
import { findProject } from "./find-project";
import { typedPath } from "./typed-path";

/** `shown` is what the person has on screen. If the files say something else by now, the action is refused. */
export type ChangeActions = {
  /** Takes a plan as `pace new` does, and gives the change's ID. */
  createChange(project: string, markdown: string): Promise<string>;
  previewImport(project: string, path: string): ImportPreview;
  importPlan(project: string, path: string, agreed: ImportPreview["undone"]): Promise<string>;
  /** The comments go to the agent as notes. So they do with every answer; without any, the drafts go. */
  approve(project: string, id: string, shown: Plan, comments?: ReviewComment[]): Promise<unknown>;
  approveTogether(project: string, shown: Change[]): Promise<unknown>;
  /** Makes a change come after another, or with null after none. It ends no approval. */
  reorder(project: string, id: string, after: string | null): Promise<void>;
  confirmMarked(project: string, shown: Change[]): Promise<unknown>;
  requestChanges(project: string, id: string, shown: Plan, comments: ReviewComment[]): Promise<unknown>;
  answerDialog(project: string, session: string, shown: string, answer: Dialog["answer"]): void;
  revoke(project: string, id: string, comments?: ReviewComment[]): Promise<unknown>;
  /** Files the change as abandoned, in any phase. */
  reject(project: string, id: string, reason: string, comments?: ReviewComment[], shown?: Plan): Promise<unknown>;
  sendBack(project: string, id: string, comments: ReviewComment[]): Promise<unknown>;
  answerTask(project: string, id: string, task: string, answer: string): Promise<void>;
  /** Unsent comments, which an answer typed in the terminal takes along. `ChangeView.drafts` gives them back. */
  keepDrafts(project: string, id: string, comments: ReviewComment[]): void;
  /** With a reason, this waives the checks that failed. */
  signOff(project: string, id: string, reason?: string, comments?: ReviewComment[]): Promise<unknown>;
  closeChange(project: string, id: string, how: { summary?: string }): Promise<unknown>;
};

const door = "obsidian";

export function changeActions(places: Places): ChangeActions {
  return {
    async createChange(project, markdown) {
      requirePlanSize(new TextEncoder().encode(markdown).length, "The plan");
      return (await createChange(findProject(places, project), readSubmission(markdown, { hotfix: false }), false)).id;
    },
    previewImport(name, path) {
      const project = findProject(places, name);
      return previewImport({ project, checkout: project.root }, typedPath(places, path, project.root));
    },
    async importPlan(name, path, agreed) {
      const project = findProject(places, name);
      return (await importFile({ project, checkout: project.root }, typedPath(places, path, project.root), { agreed }))
        .id;
    },
    approve: (project, id, shown, comments) => approve(findProject(places, project), { id, door, shown, comments }),
    approveTogether: (project, shown) => approveTogether(findProject(places, project), shown, { door }),
    reorder: (project, id, after) => reorder(findProject(places, project), id, after ?? undefined),
    confirmMarked: (project, shown) => confirmMarked(findProject(places, project), door, shown),
    requestChanges: (project, id, shown, comments) =>
      requestChanges(findProject(places, project), { id, door, shown, comments }),
    answerDialog: (project, ...answer) => answerDialog(findProject(places, project), ...answer),
    revoke: (project, id, comments) => revoke(findProject(places, project), { id, door, comments }),
    reject: (project, id, reason, comments, shown) =>
      reject(findProject(places, project), { id, door, reason, comments, shown }),
    sendBack: (project, id, comments) => sendBack(findProject(places, project), { id, door, comments }),
    answerTask: (project, id, task, reason) => answerTask(findProject(places, project), { id, door, task, reason }),
    keepDrafts: (project, id, comments) => keepDrafts(findProject(places, project), id, comments),
    signOff: (project, id, reason, comments) => signOff(findProject(places, project), { id, door, reason, comments }),
    closeChange: (project, id, how) => closeChange(findProject(places, project), { id, ...how }),
  };
}
