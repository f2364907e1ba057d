import { isHotfix } from "../plan/change";
import { unansweredComments } from "./answers";
import { allowsCode } from "./gate";
import { awaitsWaiver, canWaive, type ChangeState, type StagedChange } from "./phase";

export const MOST_BLOCKS = 3;

/**
 * Whether a session that has edited code is leaving work behind. Waiting for a person is not that: a plan to approve,
 * a blocked task, a sign-off, a waiver, or a question. A question does not excuse checks that only need running.
 */
export function leavesWork(state: ChangeState, lastMessage: string): boolean {
  const { phase, evidence, signOffDue } = state;
  if (phase === "executing") return !asksQuestion(lastMessage);
  if (canWaive(state)) return !awaitsWaiver(state) && !asksQuestion(lastMessage);
  return phase === "verifying" && evidence !== "none" && !signOffDue;
}

export function asksQuestion(lastMessage: string): boolean {
  return /[?？][*_"”)）]{0,3}$/.test(lastMessage.trimEnd().slice(-4));
}

/** A hotfix with no checks needs no `pace task done` and no `pace close`, unless it waits for somebody. */
export function filesItself(state: StagedChange): boolean {
  const { change, record } = state;
  const waits = change.tasks.some(({ status }) => status === "!") || unansweredComments(record).length > 0;
  return isHotfix(change) && change.checks.length === 0 && allowsCode(state) && !waits;
}
