// What is known of a change's checks. A pass is a fact about one checkout's content.
import type { Change } from "../plan/change";
import { sameList } from "../plan/meaning";
import type { ChangeRecord, CheckRun, Evidence, SignOff } from "../schemas/change-record";

/** A file outside the scope that another change wrote after the checks ran. It leaves their pass standing. */
export interface LaterWrite {
  change: string;
  file: string;
}

/** What only a look at the checkouts can tell. */
export interface CheckoutFacts {
  /** The checkouts that hold code of the change, and still exist. */
  checkoutsWithWork: string[];
  /** Undefined once its checkout is no longer what the run saw. */
  runHolds(run: CheckRun): LaterWrite[] | undefined;
  signOffHolds(signOff: SignOff): boolean;
  /** Whether all that the change wrote in `from` is in `into` too. */
  isMerged(from: string, into: string): boolean;
  /** The files whose work lies in a worktree that was removed unchecked, and is in none of these checkouts. */
  leftBehind(checkedIn: string[]): string[];
}

export interface EvidenceState {
  evidence: Evidence;
  /** The checkouts whose latest run was of the code that they have now. */
  checkedIn: string[];
  /** The person has signed off the code as it is now. */
  signedOff: boolean;
  /** Checkouts that still need a pass of their own, while another has one. */
  uncheckedIn: string[];
  laterWrites: LaterWrite[];
  leftBehind: string[];
}

/** The latest in each checkout, and the very latest first. */
export function runsOf({ verification, otherRuns = [] }: ChangeRecord): CheckRun[] {
  return verification ? [verification, ...otherRuns] : [];
}

export function hasPassed({ results }: Pick<CheckRun, "results">): boolean {
  return results.every(({ outcome }) => outcome === "passed");
}

/** The reason that the person gave, where the change rests on their waiver. */
export function waiverOf({ record, evidence }: { record: ChangeRecord; evidence: Evidence }): string | undefined {
  return evidence === "waived" ? runsOf(record).find(({ waived }) => waived)?.waived : undefined;
}

/** The runs that saw the code as it is now. */
export function currentRuns({ record, checkedIn }: { record: ChangeRecord; checkedIn: string[] }): CheckRun[] {
  return runsOf(record).filter(({ checkout }) => checkedIn.includes(checkout));
}

/** The reason for which the person has waived exactly the present failures before. */
export function earlierReason(state: { record: ChangeRecord; checkedIn: string[] }): string | undefined {
  const failed = currentRuns(state).filter((run) => !hasPassed(run));
  return failed.every(({ waivedBefore }) => waivedBefore) ? failed[0]?.waivedBefore : undefined;
}

export function evidenceOf(change: Change, record: ChangeRecord, facts: CheckoutFacts): EvidenceState {
  const ran = runsOf(record).filter(({ results }) =>
    sameList(
      results.map(({ command }) => command),
      change.checks,
    ),
  );
  const current = ran.flatMap((run) => {
    const laterWrites = facts.runHolds(run);
    return laterWrites ? [{ run, laterWrites }] : [];
  });
  const runs = current.map(({ run }) => run);
  const checkedIn = runs.map(({ checkout }) => checkout);
  const isChecked = (place: string): boolean =>
    checkedIn.includes(place) || checkedIn.some((checkout) => facts.isMerged(place, checkout));
  const uncheckedIn = runs.length > 0 ? facts.checkoutsWithWork.filter((place) => !isChecked(place)) : [];
  const signedOff = record.signOff !== undefined && facts.signOffHolds(record.signOff);

  const evidence = (): Evidence => {
    // A failure needs a waiver with a reason, which an earlier sign-off is not.
    if (runs.some((run) => !hasPassed(run) && run.waived === undefined)) return "failed";
    if (runs.length > 0 && uncheckedIn.length === 0) return runs.every(hasPassed) ? "passed" : "waived";
    if (signedOff) return "signed-off";
    if (change.checks.length === 0) return "none";
    return ran.length > 0 ? "out-of-date" : "unrun";
  };
  return {
    evidence: evidence(),
    checkedIn,
    signedOff,
    uncheckedIn,
    laterWrites: current.flatMap(({ laterWrites }) => laterWrites),
    leftBehind: runs.length > 0 ? facts.leftBehind(checkedIn) : [],
  };
}
