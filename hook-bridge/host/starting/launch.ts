// Starts or resumes one session, and sees that its hooks run.
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import type { Launch } from "../../agents/client";
import { waitFor } from "../../agents/program";
import { refusal } from "../../protocol/refusal";
import * as SAYS from "../../protocol/refusals/starting";
import type { Starting } from "../../protocol/schemas/starting";
import type { SessionView } from "../../protocol/views/sessions";
import { allProjects, type Project } from "../../store/projects/project";
import type { Places } from "../../store/projects/places";
import { allSessions, readSession } from "../../store/sessions/sessions";
import { changeStarting } from "../../store/sessions/starting";
import { sessionViews } from "../../store/sessions/views";
import { findClient, requireGate } from "./clients";
import { keepOutput, outputFileOf, settleOutputs } from "./outputs";

const ASK_CLIENT_MS = 2000;

export interface Order {
  agent: string;
  folder: string;
  prompt: string;
  change?: string;
  resumes?: SessionView;
  inWorktree?: boolean;
  /** It runs under the lock, where no other start can come between. False calls the start off. */
  isStillWanted?: () => boolean;
}

/** False if it was called off, or the client no longer has the session to resume. */
export async function launch(project: Project, order: Order): Promise<boolean> {
  const { places, root } = project;
  const { change, resumes, folder, prompt, inWorktree = false } = order;
  const { agent, client, program } = await findClient(places, order.agent);
  await requireGate(places, agent.id, folder);
  await settleOutputs(places);

  const id = randomUUID();
  const isClaimed = await changeStarting(places, (starting) => {
    if (!starting.agreed.includes(agent.id)) throw refusal(SAYS.START_NOT_AGREED, { agent: agent.name });
    const isTaken = starting.launching.some(
      (other) =>
        (change && other.root === root && other.change === change) || (resumes && other.session === resumes.id),
    );
    if (isTaken) throw refusal(SAYS.ALREADY_STARTING, { id: change ?? project.name });
    if (order.isStillWanted?.() === false) return false;
    if (!hasRoom(places, starting)) throw refusal(SAYS.TOO_MANY_RUNNING, { most: starting.most });
    starting.launching.push({ id, root, change, session: resumes?.id, at: Date.now() });
    return true;
  });
  if (!isClaimed) return false;

  const turn = { folder, prompt, outputFile: outputFileOf(places, agent.id, id) };
  try {
    if (resumes && resumes.state !== "gone") await client.stop(program, resumes);
    const began = Date.now();
    const launched = await (resumes
      ? client.resume(program, { ...turn, session: resumes.id })
      : client.start(program, { ...turn, inWorktree }));
    if (!launched) return false;
    keepOutput(places, agent.id, id, launched.session);
    const outcome = await firstHook(places, launched, began);
    if (outcome === "heard") return true;
    await launched.stop();
    if (outcome === "failed" && resumes) return false;
    throw refusal(SAYS.HOOKS_SILENT, { agent: agent.name });
  } finally {
    rmSync(turn.outputFile, { force: true });
    await changeStarting(places, (starting) => {
      starting.launching = starting.launching.filter((each) => each.id !== id);
    });
  }
}

/** One that waits for the person spends nothing, and does not count. */
export function hasRoom(places: Places, { launching, most }: Starting): boolean {
  const known = allSessions(places);
  const working = allProjects(places)
    .flatMap((project) => sessionViews(project, known))
    .filter(({ background, state }) => background && state === "working");
  const unheard = launching.filter(({ change }) => !change || !working.some((session) => session.change === change));
  return working.length + unheard.length < most;
}

/** A client that skips hooks does so in silence, and exits 0 for much that has failed. */
async function firstHook(places: Places, launched: Launch, began: number): Promise<"heard" | "failed" | undefined> {
  const isHeard = (): boolean => (readSession(places, launched.session).turnBegan ?? 0) >= began;
  let asked = Date.now();
  return waitFor(async () => {
    if (isHeard()) return "heard";
    if (Date.now() - asked < ASK_CLIENT_MS) return undefined;
    const hasFailed = await launched.hasFailed();
    asked = Date.now();
    return hasFailed && !isHeard() ? "failed" : undefined;
  });
}
