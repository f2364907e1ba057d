// The agent's side: a reply to a comment, and a plan that is submitted again.
import { refusal } from "../../protocol/refusal";
import { NO_SUCH_COMMENT } from "../../protocol/refusals/changes";
import { sinceApproval } from "../../protocol/rules/answers";
import { awaitsApproval, type StagedChange } from "../../protocol/rules/phase";
import { answersOf, openComments } from "../../protocol/rules/review";
import type { Project } from "../../store/projects/project";
import { sessionOf } from "../../store/sessions/transitions";
import { pickChange, transact, type Transaction } from "../transaction";

export interface ReplyRequest {
  id?: string;
  number: number;
  text: string;
  session?: string;
}

/** A second reply to a comment replaces the first. Gives the change's ID. */
export function replyToComment(project: Project, { id, number, text, session }: ReplyRequest): Promise<string> {
  return transact(project, session, (transaction) => {
    const { projectState } = transaction;
    const has = (state: StagedChange): boolean =>
      answersOf(state).some(({ comments }) => comments.some((comment) => comment.number === number));
    // Work may be sent back to a session that has gone on to another change.
    const bound = projectState.bound && has(projectState.bound) ? projectState.bound : undefined;
    const isAsked = (state: StagedChange): boolean => openComments(state).some((comment) => comment.number === number);
    const state = pickChange({ ...projectState, bound }, id, isAsked);
    const { change } = state;
    const answers = answersOf(state);
    if (!has(state)) throw refusal(NO_SUCH_COMMENT, { id: change.id, number });
    const reply = { at: Date.now(), text };
    transaction.record(change.id, {
      answers: answers.map((answer) => ({
        ...answer,
        comments: answer.comments.map((comment) => (comment.number === number ? { ...comment, reply } : comment)),
      })),
    });
    const transitions = sessionOf(project.places, session);
    transitions.join(transaction.project.name, change.id);
    if (!awaitsApproval(state)) transitions.stopWaiting();
    return change.id;
  });
}

/** It is the person's turn again, whether or not the plan has changed. */
export function markResubmitted(transaction: Transaction, state: StagedChange): void {
  const answers = answersOf(state);
  const open = sinceApproval(answers).filter(({ resubmitted }) => !resubmitted);
  if (open.length === 0) return;
  transaction.record(state.change.id, {
    answers: answers.map((answer) => (open.includes(answer) ? { ...answer, resubmitted: true } : answer)),
  });
}
