import type { Change } from "../../protocol/plan/change";
import { submissionSchema, type Submission } from "../../protocol/schemas/submission";
import { readOrEmpty } from "../files/disk";
import { readDisposable, writeDisposable } from "../files/json-file";
import type { Project } from "../projects/project";
import { submittedPath } from "./changes";

export function loadSubmission(project: Project, { id }: Pick<Change, "id">): Submission {
  return readDisposable(readOrEmpty(submittedPath(project, id)), submissionSchema) ?? { agentReasons: {} };
}

export function saveSubmission(project: Project, id: string, submission: Submission): void {
  writeDisposable(submittedPath(project, id), submission);
}
