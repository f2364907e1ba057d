import { hasSubmitted } from "../../protocol/schemas/session";
import { sessionFor } from "../../protocol/views/sessions";
import { readGateState } from "../../store/changes/changes";
import type { Project } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { allSessions, isGone } from "../../store/sessions/sessions";
import { sessionViews } from "../../store/sessions/views";

/** An idle session that can take up a change which no session is on. The author of a plan hears an answer to it by itself. */
export function sessionToTakeUp(project: Project, id: string, isAboutPlan: boolean): string | undefined {
  const all = allSessions(project.places);
  const hasAuthor = all.some(({ session }) => hasSubmitted(session, project.name, id) && !isGone(session));
  const sessions = isAboutPlan && hasAuthor ? [] : sessionViews(project, all);
  if (!sessions.some(({ wakeable }) => wakeable)) return undefined;
  const { changes } = readGateState(project, readSettings(project.places));
  if (changes.some(({ change, stage }) => change.id === id && stage === "on-hold")) return undefined;
  const session = sessionFor({ sessions, changes }, id);
  return session?.state === "idle" && session.change !== id ? session.id : undefined;
}
