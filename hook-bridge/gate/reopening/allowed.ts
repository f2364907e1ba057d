// The person has allowed a call that asked to reopen a change.
import { join } from "node:path";
import { reopenAtPrompt } from "../../actions/answers/reopen-questions";
import type { ReopenPrompt } from "../../protocol/schemas/reopening";
import { openCall, readOpenCall } from "../../store/work/calls";
import { logPath } from "../../store/work/work-log";
import type { Call } from "../call";
import { tell, type Verdict } from "../verdict";
import { intendedWrites } from "../writes/note-writes";
import { isAnsweredByPerson } from "./ask";

export async function reopenAfter(call: Call, id: string, prompt: ReopenPrompt): Promise<Verdict | undefined> {
  const { places, id: session = "" } = call;
  const site = call.find(prompt.checkout)?.site;
  if (!site || !(await isAnsweredByPerson(call, site))) return undefined;
  if (!(await reopenAtPrompt(site.project, prompt, id))) return undefined;

  // The call was noted while the gate was closed for it.
  const open = readOpenCall(places, session, id);
  const present = call.afresh();
  if (open) {
    const edits = open.edits.map((edit) => {
      const [intended = edit.intended] = intendedWrites(present, [join(edit.intended.checkout, edit.intended.file)]);
      return { ...edit, intended };
    });
    const logs = [...(open.command?.logs ?? []), logPath(site.project, "changes", prompt.change)];
    openCall(places, { ...open, edits, command: open.command && { ...open.command, logs } });
  }
  const done = `PACE: The person reopened ${prompt.change}, and its approval stands.`;
  return tell(
    `${done} When the edits are made, run \`pace verify\` and \`pace close\` again.`,
    `PACE: Reopened ${prompt.change}.`,
  );
}
