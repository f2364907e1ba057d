import { addCorrection, addFinding } from "../../protocol/artifacts/finding-edits";
import { dayOf } from "../../protocol/dates";
import { redact } from "../../protocol/redact";
import type { Project } from "../../store/projects/project";
import { scaffold } from "../projects/register";
import { transact } from "../transaction";

export interface FindingRequest {
  title: string;
  conclusion: string;
  detail: string;
  /** Something that the person corrected, to be told to every later session. */
  correction: boolean;
  /** Defaults to the session's change. */
  change?: string;
  session?: string;
}

export function recordFinding(project: Project, request: FindingRequest): Promise<void> {
  return transact(project, request.session, (transaction) => {
    const change = request.change?.toUpperCase() ?? transaction.projectState.bound?.change.id;
    scaffold(transaction.project);
    const [title, conclusion, detail] = [redact(request.title), redact(request.conclusion), redact(request.detail)];
    transaction.edit("findings.md", (text) =>
      request.correction
        ? addCorrection(text, title, [conclusion, detail].filter(Boolean).join("\n\n"))
        : addFinding(text, { title, conclusion, detail, change, day: dayOf(new Date()) }),
    );
  });
}
