// Runs in the background after a turn, until the person has something for the session. A time-out wakes nobody.
import { setTimeout as sleep } from "node:timers/promises";
import { nextStep } from "../../protocol/messages/next-step";
import { awaitsPerson } from "../../protocol/rules/phase";
import { runtime } from "../../runtime/runtime";
import { NO_ARCHIVE } from "../../protocol/refusals/faults";
import { readProjectState } from "../../store/changes/changes";
import { isArchived } from "../../store/changes/closed";
import { ifWritable } from "../../store/files/disk";
import { noteFolders } from "../../store/notes/listing";
import { wakesSession } from "../../store/sessions/inbox";
import { isRunning } from "../../store/sessions/processes";
import type { Call } from "../call";
import { throttledDeviceSync } from "../devices/sync";
import { takeNews, unlessBroken } from "./news";

export const POLL_MS = 250;

/** Gives the words to wake the session with, or undefined if it is to sleep on. */
export async function waitForAnswer(call: Call): Promise<string | undefined> {
  const [news] = await Promise.all([listen(call), lookAtAllNotes(call)]);
  return news;
}

/** A session's start looks at only some of the notes. The rest are seen here, once, while nobody waits for it. */
async function lookAtAllNotes(call: Call): Promise<void> {
  const project = call.sessionProject();
  const { vault } = call.places;
  if (!project || vault === undefined || noteFolders(vault).length === 0) return;
  if (!ifWritable(() => call.transitions.hint("all notes seen"))) return;
  await (await import("../../actions/notes/overview")).refreshOverview(project);
}

async function listen(first: Call): Promise<string | undefined> {
  const { id } = first;
  const project = first.agent.can.wake && first.reachesPerson ? first.sessionProject() : undefined;
  const change = project && first.session.changes?.[project.name];
  // With no vault, only the session of a change can be answered from outside it.
  if (!id || !project || (!change && first.places.vault === undefined)) return undefined;
  const state = readProjectState(project, first.settings, first.session).bound;
  // `awaiting` covers an answer that came between the model's last call and this hook.
  const awaitsPlanOrSignOff = (state !== undefined && awaitsPerson(state)) || first.session.awaiting === true;

  const token = `${runtime().pid}-${Date.now()}`;
  const client = runtime().ppid;
  first.transitions.startWaiting(token, { awaitsPerson: awaitsPlanOrSignOff });
  const syncDevices = throttledDeviceSync(first);
  for (let lastSeen: string | undefined; isRunning(client); await sleep(POLL_MS)) {
    await syncDevices();
    const call = first.afresh();
    const { session } = call;
    if (session.waiter !== token || session.state === "ended") return undefined;
    if (session.changes?.[project.name] !== change) return undefined;
    // It has gone back to work by itself, and its next turn's end starts another waiter.
    if (awaitsPlanOrSignOff && !session.awaiting) return undefined;

    // In a later turn, its own hooks bring it the news.
    if (session.state === "working" && session.turnBegan !== first.session.turnBegan) continue;

    const letters = wakesSession(call.places, id, session) ? unlessBroken(() => takeNews(call)) : undefined;
    const seen = session.awaiting && change && !letters ? unlessBroken(() => unannounced(call, change)) : undefined;
    // What is seen only once may be a file in the middle of being saved, or an answer whose letter is on its way.
    const news = letters ?? (seen === lastSeen ? seen : undefined);
    lastSeen = seen;
    if (news === undefined) continue;
    if (!letters) call.transitions.hear({ awaitsPerson: false });
    call.transitions.wake();
    return `PACE: ${news}`;
  }
}

/** The end of a wait that no letter tells of: an edit by hand, or a `pace` command outside the session. */
function unannounced(call: Call, id: string): string | undefined {
  const project = call.sessionProject();
  if (!project) return undefined;
  // This runs four times a second, so it looks at no code until there is something to say.
  const { bound, faults } = call.gateState(project);
  if (faults.some(({ blocking, sentence }) => blocking === true || sentence?.code === NO_ARCHIVE.code))
    return undefined;
  if (!bound) return isArchived(project, id) ? `${id} is no longer live: it was closed or abandoned.` : undefined;
  if (bound.stage !== "executing") return undefined;
  const projectState = readProjectState(project, call.settings, call.session);
  return `The gate is open. ${nextStep(projectState, call.wording)}`;
}
