// The two things that a person starts: a new request, and work that no session is at.
import { viewOf } from "../../actions/reading/view";
import { changePrompt, GO_ON, HANDED_OVER, requestPrompt } from "../../protocol/messages/start-prompts";
import { refusal } from "../../protocol/refusal";
import { EMPTY_REQUEST, NOT_GATED_HERE, NOTHING_TO_CONTINUE, SESSION_HELD } from "../../protocol/refusals/starting";
import type { ProjectView } from "../../protocol/views/project";
import { hasWorkForAgent, isStartable, wayTo, type Target, type Way } from "../../protocol/views/starting";
import { isFolder } from "../../store/files/disk";
import type { Project } from "../../store/projects/project";
import { writeLetter } from "../../store/sessions/inbox";
import { launch } from "./launch";

export interface NewRequest {
  words: string;
  agent: string;
  inWorktree: boolean;
}

export async function startRequest(project: Project, { words, agent, inWorktree }: NewRequest): Promise<void> {
  if (words.trim() === "") throw refusal(EMPTY_REQUEST);
  gatedView(project);
  await launch(project, { agent, folder: project.root, prompt: requestPrompt(words), inWorktree });
}

/** Gives what was done. `agent` is the one to start, if there is no session to wake or resume. */
export async function carryOn(project: Project, target: Target, agent: string): Promise<Exclude<Way["kind"], "held">> {
  const view = gatedView(project);
  const change = target.change ?? openChangeOf(view, target.session);
  const state = view.changes.find((each) => each.change.id === change);
  if (change !== undefined && !(state && hasWorkForAgent(state))) throw refusal(NOTHING_TO_CONTINUE, { id: change });
  const { kind, session } = wayTo(view, target);
  const prompt = change === undefined ? GO_ON : changePrompt(change);
  if (kind === "held") throw refusal(SESSION_HELD, { agent: session.agent });
  if (kind === "wake") writeLetter(project.places, session.id, { text: HANDED_OVER, wakes: "idle", joins: change });
  if (kind === "wake" || kind === "busy") return kind;

  const isStillWanted = (): boolean => ["start", "resume"].includes(wayTo(viewOf(project), target).kind);
  const order = { prompt, change, isStillWanted };
  const folder = session?.startedIn ?? project.root;
  if (session && isFolder(folder) && isFolder(session.checkout ?? folder)) {
    if (await launch(project, { ...order, agent: session.agentId, folder, resumes: session })) return "resume";
  }
  if (!state) throw refusal(NOTHING_TO_CONTINUE, { id: target.session ?? "" });
  const checkout = state.checkouts.find(isFolder) ?? project.root;
  return (await launch(project, { ...order, agent: session?.agentId ?? agent, folder: checkout })) ? "start" : "busy";
}

/** If the session cannot be resumed, another takes this up. */
function openChangeOf({ sessions, changes }: ProjectView, session: string | undefined): string | undefined {
  const own = sessions.find(({ id }) => id === session)?.change;
  return changes.find((state) => state.change.id === own && hasWorkForAgent(state))?.change.id;
}

function gatedView(project: Project): ProjectView {
  const view = viewOf(project);
  if (!isStartable(view)) throw refusal(NOT_GATED_HERE, { project: project.name });
  return view;
}
