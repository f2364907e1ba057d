// The one way by which an answer is put on record and reaches the agent.
import { answerText } from "../../protocol/messages/review";
import type { Answer, Door, ReviewComment } from "../../protocol/schemas/answer";
import type { Letter } from "../../protocol/schemas/letter";
import { readChangeRecord } from "../../store/changes/changes";
import { readClosed, writeClosed } from "../../store/changes/closed";
import { keepDrafts, readDrafts } from "../../store/changes/drafts";
import { keepQuote } from "../../store/files/quotes";
import { log } from "../../store/projects/log";
import type { Project } from "../../store/projects/project";
import { tellAgent, writeLetter } from "../../store/sessions/inbox";
import type { Transaction } from "../transaction";
import { withCurrentLines } from "./current-lines";
import { sessionToTakeUp } from "./take-up";

/** What comes with any answer. `session` is the one in which the person gave it. */
export interface Said {
  door: Door;
  /** The paired device on which it was given. */
  device?: string;
  reason?: string;
  comments?: ReviewComment[];
  session?: string;
}

type Given = Said & Pick<Answer, "kind" | "task">;

/** Those that give the agent work, or take it away, wake any session that is idle. */
const WAKES: Record<Answer["kind"], Letter["wakes"]> = {
  approved: "idle",
  "changes-requested": "idle",
  rejected: "idle",
  revoked: "idle",
  "sent-back": "idle",
  undone: "waiting",
  redone: "waiting",
  "signed-off": "waiting",
  unblocked: "idle",
};

/** These give an agent something to do, so another session takes the change up if none is on it. */
const GIVE_WORK: Answer["kind"][] = ["approved", "changes-requested", "sent-back", "unblocked"];

/** Call it last in a transaction: the agent may act on it at once. */
export function postAnswer(transaction: Transaction, id: string, given: Given): void {
  announce(transaction.project, id, recordAnswer(transaction, id, given), given.session);
}

/** With the comments that are still drafts. Obsidian on this computer, which holds those, passes them itself. */
export function commentsOf(project: Project, id: string, { door, device, comments }: Said): ReviewComment[] {
  return door === "obsidian" && device === undefined && comments
    ? comments
    : [...readDrafts(project, id), ...(comments ?? [])];
}

export function recordAnswer(transaction: Transaction, id: string, given: Given): Answer {
  const { project, projectState } = transaction;
  const { kind, door, device, task } = given;
  const live = projectState.changes.find(({ change }) => change.id === id);
  const closed = live ? undefined : readClosed(project, id);
  const earlier = (closed?.record ?? readChangeRecord(project, id)).answers ?? [];
  const first = earlier.flatMap(({ comments }) => comments).length + 1;
  // An undo is no verdict on the change, so what the person is still writing stays with them.
  const takesComments = kind !== "undone" && kind !== "redone" && kind !== "unblocked";
  const checkouts = [...((closed ?? live)?.work.checkoutsWithWork ?? []), project.root];
  const comments = (takesComments ? commentsOf(project, id, given) : []).map((comment, index) => {
    return { ...withCurrentLines(comment, checkouts), number: first + index };
  });
  const answer = { kind, at: Date.now(), door, device, reason: given.reason?.trim() || undefined, task, comments };
  const fields = { answers: [...earlier, answer], review: undefined };
  if (closed) writeClosed(project, { ...closed, record: { ...closed.record, ...fields } });
  else transaction.record(id, fields);
  if (takesComments) keepDrafts(project, id, []);
  return answer;
}

export function announce(project: Project, id: string, answer: Answer, givenIn: string | undefined): void {
  const { kind, door, device, reason, comments } = answer;
  const message = `${id} ${kind.replace("-", " ")} (${device ?? door}).${reason ? ` ${reason}` : ""}`;
  log(project.places, project, { kind: kind === "approved" ? "approval" : "answer", change: id, message });
  const quotes = comments.some(({ code, suggestion }) => code ?? suggestion);
  const text = quotes ? keepQuote(project.places.data, answerText(id, answer)) : answerText(id, answer);
  const plan = kind === "approved" || kind === "changes-requested" || kind === "rejected" ? id : undefined;
  const taker = GIVE_WORK.includes(kind) && !givenIn ? sessionToTakeUp(project, id, plan !== undefined) : undefined;
  if (taker) return writeLetter(project.places, taker, { text, wakes: "idle", joins: id });
  const keep = reason !== undefined || comments.length > 0;
  // An undo opens its tasks again, which is no request to do them.
  const withoutStep = kind === "undone";
  const joins = kind === "sent-back" ? id : undefined;
  tellAgent(project, {
    joins,
    plan,
    change: id,
    text,
    wakes: WAKES[kind],
    givenIn,
    keep,
    withoutStep,
  });
}
