import type { Plan } from "../plan/change";
import { samePlan } from "../plan/meaning";
import type { UndoneEdits } from "../plan/undone-edits";
import type { Answer, SentComment } from "../schemas/answer";
import type { ChangeRecord } from "../schemas/change-record";
import { sinceApproval, unansweredComments } from "./answers";
import { awaitsApproval, type StagedChange } from "./phase";

/** All that the person has said to a change, oldest first. */
export function answersOf({ record }: { record: ChangeRecord }): Answer[] {
  return record.answers ?? [];
}

/** The answers to a plan that the agent has yet to act on. An edit of the person's own does not end them. */
export function standingAnswers(state: StagedChange): Answer[] {
  return awaitsApproval(state) ? sinceApproval(answersOf(state)).filter(({ resubmitted }) => !resubmitted) : [];
}

/** The comments that a revision of the plan is to meet. */
export function standingComments(state: StagedChange): SentComment[] {
  return standingAnswers(state).flatMap(({ comments }) => comments);
}

/** The comments that the agent has yet to meet, on the plan or on the work. */
export function openComments(state: StagedChange): SentComment[] {
  return [...standingComments(state), ...unansweredComments(state.record)];
}

/** The agent has answered a request for changes, or a revocation, with the very same plan. */
export function resubmittedUnchanged(state: StagedChange): boolean {
  const { seen } = state.record;
  const last = awaitsApproval(state) ? sinceApproval(answersOf(state)).at(-1) : undefined;
  return last?.resubmitted === true && seen !== undefined && samePlan(seen, state.change);
}

/** Its note says that it is approved, there is no receipt on this computer, and nobody has changed or answered it here. */
export function isMarkerOnly({ stage, change, record }: StagedChange): boolean {
  return stage === "pending" && change.markers.approved && !record.closing && !record.seen;
}

/** The hand edits that the agent has undone since the person's last answer. */
export function overriddenEdits({ record }: { record: ChangeRecord }): UndoneEdits | undefined {
  return record.overridden?.answers === answersOf({ record }).length ? record.overridden : undefined;
}

/** The plan as the person last saw it, if it has changed since. */
export function earlierPlan({ change, record }: StagedChange): Plan | undefined {
  const last = record.seen ?? record.receipt?.plan;
  return last && !samePlan(last, change) ? last : undefined;
}

/** It waits for the person's approval, and not for the agent to act on an answer. */
export function isUpForApproval(state: StagedChange): boolean {
  return awaitsApproval(state) && !state.record.closing && standingAnswers(state).length === 0;
}
