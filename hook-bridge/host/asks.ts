import { answerAsk, dismissSession } from "../actions/answers/asks";
import type { Reply } from "../protocol/schemas/ask";
import { markRead } from "../store/changes/closed";
import type { Places } from "../store/projects/places";
import { findProject } from "./find-project";

export type AskActions = {
  /** `ask` is the ID of what the person has on screen. A session that cannot be woken hears with its next prompt. */
  answerAsk(project: string, session: string, ask: string, reply: Reply): void;
  /** Takes the question or the failure that a session's turn ended with out of Needs you. */
  dismissSession(project: string, session: string): void;
  markRead(project: string, ids: string[]): void;
};

export function askActions(places: Places): AskActions {
  return {
    answerAsk: (project, ...reply) => answerAsk(findProject(places, project), ...reply),
    dismissSession: (project, session) => dismissSession(findProject(places, project), session),
    markRead: (project, ids) => markRead(findProject(places, project), ids),
  };
}
