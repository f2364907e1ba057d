// A person's answers to a session's wish to reopen a change. The CLI does not lead here.
import { rmSync } from "node:fs";
import { refusal } from "../../protocol/refusal";
import { NO_REOPEN_QUESTION } from "../../protocol/refusals/changes";
import type { Answer } from "../../protocol/schemas/answer";
import type { ReopenQuestion } from "../../protocol/schemas/reopening";
import { dropQuestion, standingQuestions } from "../../store/changes/branch/reopen-questions";
import { readClosed } from "../../store/changes/closed";
import { readDrafts } from "../../store/changes/drafts";
import { log } from "../../store/projects/log";
import type { Project } from "../../store/projects/project";
import { writeLetter } from "../../store/sessions/inbox";
import { sessionOf } from "../../store/sessions/transitions";
import { appendWorkLog, logPath, readWorkLog } from "../../store/work/work-log";
import { addCheckout } from "../checkouts";
import { transact, type Transaction } from "../transaction";
import { reopenIn } from "./reopen";
import { sendBack } from "./work";

/**
 * They have allowed `call`, whose writes are on disk and not yet on record: to catch up now would file those as written
 * past a closed gate. False if the change is no longer closed as it was when they were asked.
 */
export function reopenAtPrompt(project: Project, question: ReopenQuestion, call: string): Promise<boolean> {
  const { change: id, session, request, at } = question;
  const reopen = (transaction: Transaction): boolean => {
    if (readClosed(project, id)?.closedAt !== question.closedAt) return false;
    const { answers = [] } = reopenIn(transaction, id).record;
    const number = answers.flatMap(({ comments }) => comments).length + 1;
    const comments = request === undefined ? [] : [{ text: request, number, inSession: true }];
    const answer: Answer = { kind: "sent-back", door: "prompt", at, comments };
    transaction.record(id, { answers: [...answers, answer] });
    addCheckout(transaction, id);
    sessionOf(project.places, session).join(project.name, id);
    clearStrays(project, session, call);
    log(project.places, project, { kind: "answer", change: id, session, message: `${id} reopened (prompt).` });
    return true;
  };
  return transact(project, session, reopen, { catchesUp: false });
}

/** In Obsidian. A yes sends the change back to the session that asked, with its request as the comment. */
export async function answerReopenQuestion(project: Project, id: string, reopens: boolean): Promise<void> {
  const question = standingQuestions(project).find(({ change }) => change === id);
  if (!question) throw refusal(NO_REOPEN_QUESTION, { id });
  const { session, file, request = `Go on with your edit of ${file}.` } = question;
  if (reopens) {
    await sendBack(project, { id, door: "obsidian", comments: [...readDrafts(project, id), { text: request }] });
  } else {
    const text = `The person keeps ${id} closed. An edit of ${file} needs a plan of its own, with \`pace new\`.`;
    writeLetter(project.places, session, { text, wakes: "idle" });
  }
  dropQuestion(project, id);
}

/** Another comparison may have come upon the call's writes while it ran. They join the change as planned. */
function clearStrays(project: Project, session: string, call: string): void {
  const path = logPath(project, "stray", session);
  const strays = readWorkLog(path);
  if (!strays.some((entry) => entry.call === call)) return;
  rmSync(path);
  appendWorkLog(path, ...strays.map((entry) => (entry.call === call ? { ...entry, unplanned: undefined } : entry)));
}
