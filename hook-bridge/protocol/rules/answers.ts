// Which of the person's answers still ask something of the agent.
import type { Answer, SentComment } from "../schemas/answer";
import type { ChangeRecord } from "../schemas/change-record";

/** Comments on work that was sent back, until the agent has replied to them. */
export function unansweredComments({ answers = [] }: ChangeRecord): SentComment[] {
  const sent = answers.flatMap(({ kind, comments }) => (kind === "sent-back" ? comments : []));
  return sent.filter(({ reply, inSession }) => !reply && !inSession);
}

/** Requests for changes and revocations since the last approval. */
export function sinceApproval(answers: Answer[]): Answer[] {
  const approval = answers.findLastIndex(({ kind }) => kind === "approved");
  return answers.slice(approval + 1).filter(({ kind }) => kind === "changes-requested" || kind === "revoked");
}

/** What the agent is to bear in mind while it works: notes on an approval, and answers to blocked tasks. */
export function guidance({ answers = [] }: ChangeRecord): Answer[] {
  return answers.filter(({ kind, comments }) => kind === "unblocked" || (kind === "approved" && comments.length > 0));
}
