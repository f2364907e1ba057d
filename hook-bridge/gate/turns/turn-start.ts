// A turn starts. A prompt never approves anything: the model can schedule one.
import { changeIn, HANDED_OVER } from "../../protocol/messages/start-prompts";
import { removeDialog } from "../../store/sessions/dialogs";
import { writeLetter } from "../../store/sessions/inbox";
import { Call } from "../call";
import { syncDevices } from "../devices/sync";
import { noteRequest } from "../reopening/request";
import { lateErrands } from "../sandbox/errands";
import { PASS, tell, withContext, type Verdict } from "../verdict";
import { endCalls } from "./end-calls";
import { locateSession } from "./locate";
import { withNews } from "./news";

export interface TurnStart {
  /** The agent gave itself the prompt, such as a notice that a background task has ended. */
  carriesOn: boolean;
  prompt: string;
}

export async function turnStarts(call: Call, { carriesOn, prompt }: TurnStart): Promise<Verdict> {
  const { id, session } = call;
  endCalls(call, "turn");
  const project = call.sessionProject();
  if (!project || !id) return PASS;
  if (session.planFile) removeDialog(project, id);
  // Before the turn starts, since some requests stand only while the session is idle.
  await syncDevices(call);
  // A quick fix is for the turn that asked for it, and one that the person broke off had no end.
  if (session.leave && !carriesOn && !/^\s*\/pace\s+quick\b/i.test(prompt)) call.transitions.endLeave("quick");
  const joins = changeIn(prompt);
  if (joins !== undefined) {
    call.transitions.join(project.name, joins);
    writeLetter(call.places, id, { text: HANDED_OVER, wakes: "nobody", joins });
  }
  if (!carriesOn) noteRequest(call, prompt);
  call.transitions.startTurn({ carriesOn });
  locateSession(call, project);
  return withNews(joins === undefined ? call : call.afresh(), withContext(tell(session.note), await lateErrands(call)));
}
