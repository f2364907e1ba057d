// What a person can say to a change. The review, its commands and the paired devices all go by this.
import { awaitsAcceptance, type ClosedChange } from "../schemas/closed-change";
import { awaitsApproval, awaitsSignOff, canClose, type ChangeState } from "./phase";

export type AnswerName =
  | "approve"
  | "request-changes"
  | "unblock"
  | "sign-off"
  | "accept"
  | "close-change"
  | "send-back"
  | "waive"
  | "revoke"
  | "reject"
  | "abandon";

/** A live change, a closed one, or with neither the plan in a plan dialog. The usual answer comes first. */
export function fittingAnswers({ state, closed }: { state?: ChangeState; closed?: ClosedChange }): AnswerName[] {
  // Work goes back under its approved plan, so it needs one.
  if (closed) return [...when(awaitsAcceptance(closed), "accept"), ...when(closed.record.receipt, "send-back")];
  if (!state) return ["approve", "request-changes"];
  if (state.record.closing) return ["close-change"];
  if (awaitsApproval(state)) return ["approve", "request-changes", "reject"];
  const isBlocked = state.change.tasks.some(({ status }) => status === "!");
  return [
    ...when(isBlocked, "unblock"),
    ...when(awaitsSignOff(state), "sign-off"),
    ...when(canClose(state), "close-change"),
    "send-back",
    ...when(state.phase === "verifying" && state.evidence === "failed", "waive"),
    "revoke",
    "abandon",
  ];
}

function when(condition: unknown, name: AnswerName): AnswerName[] {
  return condition ? [name] : [];
}
