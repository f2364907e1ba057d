import type { Change } from "../../protocol/plan/change";
import { reasonsOf } from "../../protocol/rules/task-reasons";
import { submissionSchema, type TaskReasons, type Submission } from "../../protocol/schemas/submission";
import { readOrEmpty } from "../files/disk";
import { readDisposable, writeDisposable } from "../files/json-file";
import type { Project } from "../projects/project";
import { submittedPath } from "./changes";

export function loadSubmission(project: Project, { id, tasks }: Change): Submission & { agentReasons: TaskReasons } {
  const stored = readDisposable(readOrEmpty(submittedPath(project, id)), submissionSchema) ?? {
    text: "",
    agentReasons: {},
  };
  // Release 0.1.0 did not record who set a box. The agent may change such a box, and its reason stays.
  return { ...stored, agentReasons: stored.agentReasons ?? reasonsOf(tasks.map((task) => ({ ...task, reason: "" }))) };
}

export function saveSubmission(project: Project, id: string, submission: Submission): void {
  writeDisposable(submittedPath(project, id), submission);
}
