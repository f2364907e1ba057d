// How a turn or a session ends other than by Stop.
import { closeFinished } from "../../actions/close";
import { resume } from "../../actions/projects/switches";
import { fileUnplanned } from "../../actions/work/small-work";
import { isPausedAhead } from "../../protocol/rules/pause";
import { canClose } from "../../protocol/rules/phase";
import { readProjectState } from "../../store/changes/changes";
import { log } from "../../store/projects/log";
import { readDialog, removeDialog } from "../../store/sessions/dialogs";
import { recentSessions } from "../../store/sessions/sessions";
import type { Call } from "../call";
import { syncDevices } from "../devices/sync";
import { endCalls } from "./end-calls";

export function turnFails(call: Call, error: string, lastMessage: string): void {
  const project = call.sessionProject() ?? call.active()?.project;
  if (!project) return;
  const message = `The API failed (${error}). ${lastMessage}`.trimEnd();
  log(call.places, project, { kind: "error", message, session: call.id });
  call.transitions.failTurn(project.name, error);
}

export async function sessionEnds(call: Call): Promise<void> {
  endCalls(call, "session");
  await windUp(call);
  await syncDevices(call);
}

async function windUp(call: Call): Promise<void> {
  const { id, places, session } = call;
  const project = call.sessionProject();
  if (!project || !id) return;
  call.transitions.end();
  await fileUnplanned(project, id);
  // It would otherwise open the gate when its day comes.
  if (project.entry && isPausedAhead(project.entry, Date.now())) await resume(project);
  if (!readDialog(project, id)?.carried) removeDialog(project, id);
  const { bound } = readProjectState(project, call.settings, session);
  if (!bound || !canClose(bound)) return;
  // A session in the middle of a turn on the same change may have more to do, and a summary to give.
  const shared = recentSessions(places).some(
    ({ session: other }) => other.state === "working" && other.changes?.[project.name] === bound.change.id,
  );
  if (!shared) await closeFinished(project, id);
}
