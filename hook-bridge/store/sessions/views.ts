// Each session's state, derived from its journal, its process and what it has asked.
import { basename, dirname } from "node:path/posix";
import type { Ask } from "../../protocol/schemas/ask";
import type { Session } from "../../protocol/schemas/session";
import type { SessionState, SessionView } from "../../protocol/views/sessions";
import type { Project } from "../projects/project";
import { branchOf, checkoutOf } from "../repository/checkout";
import { askId, asksOf, stands } from "./asks";
import { openDialogs } from "./dialogs";
import { wakesSession } from "./inbox";
import { isRunning } from "./processes";
import { allSessions, isGone, type KnownSession } from "./sessions";

/** The latest first. One that is gone is listed only if it had a change, or ran in the background. */
export function sessionViews(project: Project, all: KnownSession[] = allSessions(project.places)): SessionView[] {
  return all
    .filter(({ session }) => session.project === project.name)
    .flatMap((known) => sessionView(project, known) ?? [])
    .filter(({ state, change, background }) => state !== "gone" || change !== undefined || background);
}

function sessionView(project: Project, { id, session }: KnownSession): SessionView | undefined {
  const { places, name } = project;
  const { agent, at = 0, client, checkout, startedIn, earlier = [], waiter } = session;
  if (!agent) return undefined;
  const change = session.changes?.[name];
  const submitted = (session.submitted ?? []).filter((each) => dirname(each) === name).map((each) => basename(each));
  const gone = isGone(session);
  const wakeable = !gone && Boolean(waiter) && isRunning(parseInt(waiter ?? ""));
  const isWaking = wakeable && wakesSession(places, id, session);
  const asks = asksOf(places, id)
    .filter((ask) => stands(ask, session))
    .flatMap(({ asked, ...ask }): Ask[] => {
      const isQuestion = asked?.kind === "question";
      if (!asked || (isQuestion ? isWaking : gone)) return [];
      return [{ ...asked, id: askId(ask), answerable: isQuestion || ask.pid !== undefined }];
    });
  const isAtDialog = (): boolean => openDialogs(project).some((dialog) => dialog.session === id);
  const git = checkout === undefined || gone ? undefined : checkoutOf(checkout);
  return {
    id,
    agent: agent.name,
    agentId: agent.id,
    state: gone ? "gone" : presentState(session, asks.length > 0 || isAtDialog(), isWaking),
    at,
    change,
    earlier: [...new Set([...earlier, ...submitted])].filter((each) => each !== change),
    checkout,
    startedIn,
    branch: git && branchOf(git),
    pid: gone ? undefined : client?.pid,
    attended: client?.attended ?? true,
    background: client?.background ?? false,
    wakeable,
    error: (session.state !== "working" && session.error) || undefined,
    asks,
  };
}

function presentState({ state = "working" }: Session, isAsking: boolean, isWaking: boolean): SessionState {
  if (isAsking) return "asking";
  return state === "working" || isWaking ? "working" : "idle";
}
