// A queue moves on each time that the plugin asks, so it runs only while Obsidian is open.
import { viewOf } from "../../actions/reading/view";
import { isRefusal, statementOf } from "../../protocol/refusal";
import { ALREADY_STARTING, TOO_MANY_RUNNING } from "../../protocol/refusals/starting";
import { answersOf } from "../../protocol/rules/review";
import type { Launching, Queue, Starting } from "../../protocol/schemas/starting";
import type { ProjectView } from "../../protocol/views/project";
import { nextInQueue, queueEntries } from "../../protocol/views/queue";
import { failureOf, isStartable } from "../../protocol/views/starting";
import type { Places } from "../../store/projects/places";
import { allProjects, type Project } from "../../store/projects/project";
import { changeStarting, readStarting } from "../../store/sessions/starting";
import { hasRoom } from "./launch";
import { carryOn } from "./work";

/** What this process has handed out and is still starting, which a screen must not show as passed over. */
export const beingHandedOut = new Set<Launching>();

/** Without an agent, it is switched off. Its sessions work on. */
export function switchQueue({ places, root }: Project, agent: string | undefined): Promise<void> {
  return changeStarting(places, (starting) => {
    starting.queues = starting.queues.filter((queue) => queue.root !== root);
    if (agent !== undefined) starting.queues.push({ root, agent, since: Date.now(), handedOut: {} });
  });
}

export async function advanceQueues(places: Places): Promise<void> {
  const roots = readStarting(places).queues.flatMap(({ root, halted }) => (halted ? [] : [root]));
  if (roots.length === 0) return;
  await Promise.all(
    allProjects(places)
      .filter(({ root }) => roots.includes(root))
      .map(advance),
  );
}

async function advance(project: Project): Promise<void> {
  const { places, root } = project;
  const view = viewOf(project);
  if (!isStartable(view) || view.faults.some(({ blocking }) => blocking)) return;
  const next = await changeStarting(places, (starting) => handOut(project, view, starting));
  if (!next) return;
  const handing = { id: "", root, change: next.change, at: Date.now() };
  beingHandedOut.add(handing);
  try {
    await carryOn(project, { change: next.change }, next.agent);
  } catch (error) {
    const passes = [TOO_MANY_RUNNING, ALREADY_STARTING].some(
      ({ code }) => isRefusal(error) && code === error.sentence?.code,
    );
    await changeStarting(places, ({ queues }) => {
      const queue = queues.find((each) => each.root === root);
      delete queue?.handedOut[next.change];
      if (queue && !passes) queue.halted = statementOf(error);
    });
  } finally {
    beingHandedOut.delete(handing);
  }
}

/** A change is noted as handed out before anything starts, so that a crash cannot start it twice. */
function handOut(
  project: Project,
  view: ProjectView,
  starting: Starting,
): { change: string; agent: string } | undefined {
  const queue = starting.queues.find(({ root }) => root === project.root);
  if (!queue || (queue.halted ??= apiFailure(view, queue))) return undefined;
  const entries = queueEntries(view, queue, starting.launching);
  if (entries.length === 0) starting.queues = starting.queues.filter((each) => each !== queue);
  const state = nextInQueue(view, entries);
  if (!state || !hasRoom(project.places, starting)) return undefined;
  queue.handedOut[state.change.id] = answersOf(state).length;
  return { change: state.change.id, agent: queue.agent };
}

function apiFailure({ sessions }: ProjectView, { since, handedOut }: Queue): Queue["halted"] {
  const failed = sessions.find(
    ({ error, at, change = "" }) => error !== undefined && at >= since && change in handedOut,
  );
  return failed && failureOf(failed);
}
