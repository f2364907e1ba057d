// A closed change held against a checkout as that is now, so that its checks can be told of and run again.
import { sameList } from "../../../protocol/plan/meaning";
import { hasPassed, runsOf } from "../../../protocol/rules/evidence";
import type { ChangeState } from "../../../protocol/rules/phase";
import type { CheckRun, Evidence } from "../../../protocol/schemas/change-record";
import type { ClosedChange } from "../../../protocol/schemas/closed-change";
import type { Project } from "../../projects/project";
import { filesChangedSince, LoggedChange } from "../checked-content";

export type AnyState = ChangeState & { closed?: ClosedChange };

export function loggedOf(project: Project, { change, closed }: AnyState): LoggedChange {
  return new LoggedChange(project, change, closed ? "closed" : "changes");
}

/** Its latest run counts for `checkout` wherever it was made: a branch may move from a worktree to another. */
export function closedState(project: Project, closed: ClosedChange, checkout: string): AnyState {
  const { id, plan, work } = closed;
  const change = { ...plan, id, notes: "", markers: { approved: true, verified: true } };
  const last = runsOf(closed.record).find(({ results }) =>
    sameList(
      results.map(({ command }) => command),
      plan.checks,
    ),
  );
  const run = last && { ...last, checkout };
  const holds = run !== undefined && changedSinceRun(new LoggedChange(project, change, "closed"), run)?.length === 0;
  const outdated = run && closed.evidence !== "signed-off" ? "out-of-date" : closed.evidence;
  const evidence = holds ? evidenceOfRun(run) : outdated;
  return {
    ...{ change, closed, work, evidence, stage: "tasks-done", checkouts: [checkout] },
    record: { ...closed.record, verification: run, otherRuns: [] },
    phase: evidence === "out-of-date" || evidence === "failed" ? "verifying" : "verified",
    checkedIn: holds ? [checkout] : [],
    ...{ signedOff: false, signOffDue: false, uncheckedIn: [], laterWrites: [], leftBehind: [] },
  };
}

export function evidenceOfRun(run: CheckRun): Evidence {
  if (hasPassed(run)) return "passed";
  return run.waived === undefined ? "failed" : "waived";
}

/** Undefined where it is no longer known what the run saw. */
export function changedSinceRun(
  logged: LoggedChange,
  { checkout, content, outputs = [] }: CheckRun,
): string[] | undefined {
  return content && filesChangedSince(logged, checkout, content)?.filter((file) => !outputs.includes(file));
}
