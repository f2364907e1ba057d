// How a turn or a session ends other than by Stop.
import { closeFinished } from "../../actions/close";
import { resume } from "../../actions/projects/switches";
import { fileUnplanned } from "../../actions/work/small-work";
import { isPausedAhead } from "../../protocol/rules/pause";
import { canClose } from "../../protocol/rules/phase";
import { readProjectState } from "../../store/changes/changes";
import { log } from "../../store/projects/log";
import { readDialog, removeDialog } from "../../store/sessions/dialogs";
import { clientProcess } from "../../store/sessions/processes";
import { allSessions, isGone } from "../../store/sessions/sessions";
import type { Call } from "../call";
import { syncDevices } from "../devices/sync";
import { endPrompts } from "./asks";
import { endCalls } from "./end-calls";

export async function turnIsInterrupted(call: Call): Promise<void> {
  call.transitions.interruptTurn();
  endPrompts(call);
  endCalls(call, "turn");
  await syncDevices(call);
}

export async function turnFails(call: Call, error: string, lastMessage: string): Promise<void> {
  const project = call.sessionProject() ?? call.active()?.project;
  if (!project) return;
  const message = `The API failed (${error}). ${lastMessage}`.trimEnd();
  log(call.places, project, { kind: "error", message, session: call.id });
  call.transitions.failTurn(project.name, error);
  await syncDevices(call);
}

export async function sessionEnds(call: Call): Promise<void> {
  // A second process that is refused the session reports its end, while the first goes on with it.
  const { session, client } = call;
  if (session.client && !isGone(session) && session.client.pid !== clientProcess(client).pid) return;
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
  const shared = allSessions(places).some(
    ({ session: other }) =>
      other.state === "working" && other.changes?.[project.name] === bound.change.id && !isGone(other),
  );
  if (!shared) await closeFinished(project, id);
}
