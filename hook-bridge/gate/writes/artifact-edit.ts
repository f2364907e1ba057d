// After a write to an artifact or a note: the reminders that code cannot carry out.
import { keepOverview } from "../../actions/notes/overview";
import { remindersFor } from "../../protocol/messages/reminders";
import { readArtifact } from "../../store/projects/artifacts";
import { isNote, projectTarget } from "../../store/projects/targets";
import type { Call } from "../call";
import { afterNoteEdit } from "./note-edit";

const MOST_REMINDERS = 3;

export async function afterRecordEdit(call: Call, path: string): Promise<string | undefined> {
  if (isNote(call.places, path)) return afterNoteEdit(call, path);
  const { site, activation } = call.findFile(path) ?? {};
  const target = site && activation === "on" ? projectTarget(site, path) : undefined;
  if (!site || target?.kind !== "artifact") return undefined;
  if (target.name === "task.md" || target.name === "implementation_plan.md") call.transitions.editPlan();
  keepOverview(site.project);
  const due = remindersFor(target.name, readArtifact(site.project, target.name))
    .filter(({ key }) => !call.session.said?.includes(key))
    .slice(0, MOST_REMINDERS)
    .filter(({ key }) => call.transitions.hint(key));
  return due.length > 0 ? `PACE: ${due.map(({ text }) => text).join("\n")}` : undefined;
}
