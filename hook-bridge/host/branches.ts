import { answerReopenQuestion } from "../actions/answers/reopen-questions";
import { reportOnBranchOf } from "../actions/reading/report";
import { changesInCommit, explainLine } from "../actions/reading/why";
import type { Explained } from "../protocol/messages/why";
import { within } from "../protocol/paths";
import { refusal } from "../protocol/refusal";
import { NO_SUCH_FILE_IN } from "../protocol/refusals/changes";
import type { BranchState } from "../protocol/schemas/filing";
import { readFilings } from "../store/changes/branch/filings";
import { placeOf, withMerges } from "../store/changes/branch/merges";
import { isFile, PLATFORM, realPath } from "../store/files/disk";
import type { Places } from "../store/projects/places";
import { findProject } from "./find-project";
import { typedPath } from "./typed-path";

export type BranchActions = {
  /** The branch of each closed change by its ID, or of the one that is named. */
  readBranches(project: string, id?: string): Record<string, BranchState>;
  /** The text for the pull request of the branch that a change is on. */
  readReport(project: string, id: string): string;
  /** The change that wrote a line of the project's main checkout. */
  explainLine(project: string, file: string, line: number): Explained | undefined;
  changesInCommit(project: string, commit: string): string[];
  answerReopenQuestion(project: string, id: string, reopens: boolean): Promise<void>;
};

export function branchActions(places: Places): BranchActions {
  return {
    readBranches(name, only) {
      const project = findProject(places, name);
      const placed =
        only === undefined ? withMerges(project, readFilings(project)) : [placeOf(project, only) ?? []].flat();
      return Object.fromEntries(placed.map(({ id, branch, merged, unmerged }) => [id, { branch, merged, unmerged }]));
    },
    readReport: (project, id) => reportOnBranchOf(findProject(places, project), id),
    explainLine(name, typed, line) {
      const project = findProject(places, name);
      const path = realPath(typedPath(places, typed, project.root));
      const file = isFile(path) ? within(project.root, path, PLATFORM) : undefined;
      if (file === undefined) throw refusal(NO_SUCH_FILE_IN, { file: typed, folder: project.root });
      return explainLine({ project, checkout: project.root }, file, line);
    },
    changesInCommit: (project, commit) => changesInCommit(findProject(places, project), commit),
    answerReopenQuestion: (project, id, reopens) => answerReopenQuestion(findProject(places, project), id, reopens),
  };
}
