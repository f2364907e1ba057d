// The output of a client whose hooks do not tell of a failed turn. It can hold code, and is kept only until the turn ends.
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { AGENTS } from "../../agents/all";
import { isFile, namesIn, readOrEmpty } from "../../store/files/disk";
import type { Places } from "../../store/projects/places";
import { fileNameOf, isGone, readSession } from "../../store/sessions/sessions";
import { readStarting, startingFolder } from "../../store/sessions/starting";
import { sessionOf } from "../../store/sessions/transitions";

/** `name` is the session's ID, once that is known. */
export function outputFileOf(places: Places, agent: string, name: string): string {
  return join(startingFolder(places), `${agent}.${fileNameOf(name)}.jsonl`);
}

export function keepOutput(places: Places, agent: string, name: string, session: string): void {
  const file = outputFileOf(places, agent, name);
  if (isFile(file)) renameSync(file, outputFileOf(places, agent, session));
}

/** Puts each failure on its session's record, as a hook would have. */
export async function settleOutputs(places: Places): Promise<void> {
  for (const name of namesIn(startingFolder(places))) {
    const [agentId, id] = name.split(".");
    const agent = AGENTS.find((each) => each.id === agentId);
    const session = agent && readSession(places, id);
    if (!agent || session?.project === undefined) continue;
    const path = join(startingFolder(places), name);
    const ending = (await agent.client()).endingIn?.(readOrEmpty(path));
    if (ending?.error !== undefined) sessionOf(places, id).failTurn(session.project, ending.error);
    if (ending ?? (isGone(session) && !isLaunching(places))) rmSync(path, { force: true });
  }
}

/** A session that is being resumed is still on record as gone. */
function isLaunching(places: Places): boolean {
  return readStarting(places).launching.length > 0;
}
