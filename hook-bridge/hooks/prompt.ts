// UserPromptSubmit. A prompt never approves anything: the model can schedule one.
import { removeDialog } from "../store/dialogs";
import { compactSession, updateSession } from "../store/sessions";
import type { Call } from "./call";
import { tell, type Reply } from "./reply";

export function prompt(call: Call): Reply {
  const { places, id, session } = call;
  const project = call.sessionProject();
  if (!project || !id) return undefined;
  if (session.planFile) removeDialog(project, id);
  compactSession(places, id);
  updateSession(places, id, { state: "working", ...(session.note ? { note: "" } : {}) });
  return tell("UserPromptSubmit", session.note);
}
