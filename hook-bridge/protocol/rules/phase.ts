import { isHotfix, isOpen, type Change, type Plan } from "../plan/change";
import { sameList } from "../plan/meaning";
import type { ChangeRecord } from "../schemas/change-record";
import type { Settings } from "../schemas/settings";
import type { WorkSummary } from "../schemas/summary";
import { isAccepted } from "./acceptance";
import { unansweredComments } from "./answers";
import { currentRuns, hasPassed, type EvidenceState } from "./evidence";
import { failsOnlyAsBefore } from "./failures";

export type Phase = "pending" | "stale" | "on-hold" | "executing" | "verifying" | "verified";

/** How far a change has come by its plan and its boxes. Only a look at the code tells `tasks-done` apart further. */
export type Stage = "pending" | "stale" | "on-hold" | "executing" | "tasks-done";

/** A live change as the gate needs it, which is known without reading any code. */
export interface StagedChange {
  change: Change;
  record: ChangeRecord;
  stage: Stage;
  /** The working trees that it belongs to. With none, it goes to the first that works on it. */
  checkouts: string[];
  /** Another working tree than the one asked about, if it was planned for that or has been begun there. */
  takenIn?: string;
  /** Set until the change that it comes after has closed. */
  wait?: Wait;
}

export interface Wait {
  on: string;
  /** Only `live` ends by itself. `unclosed` has left the notes without being closed, and `unknown` was never in them. */
  why: "live" | "circle" | "abandoned" | "unclosed" | "unknown";
}

/** A live change with all that follows from the store and the checkout. */
export interface ChangeState extends StagedChange, EvidenceState {
  phase: Phase;
  work: WorkSummary;
  /** Nothing is left but the person's word. */
  signOffDue: boolean;
}

export function stageOf(
  change: Change,
  record: ChangeRecord,
  root: string,
  approval: Settings["approval"],
  isStillApproved: (plan: Plan) => boolean,
): Stage {
  const { receipt } = record;
  if (record.unplanned && isUnplanned(record)) return isStillApproved(record.unplanned) ? "tasks-done" : "pending";
  const started = change.tasks.some(({ status }) => "/!x".includes(status));
  const approvedByMarker = approval === "marker" && (change.markers.approved || started);
  if (!approvedByMarker) {
    if (receipt?.change !== change.id || receipt.root !== root) return "pending";
    if (!isStillApproved(receipt.plan)) return "stale";
  }
  if (change.index === "/" && unansweredComments(record).length > 0) return "executing";
  const open = change.tasks.filter(isOpen);
  if (change.index !== "/" || (open.length > 0 && open.every(({ status }) => status === "!"))) return "on-hold";
  return open.length > 0 ? "executing" : "tasks-done";
}

/** It was written with no plan, and is live only to wait for a sign-off. Nobody has let more be written under it. */
export function isUnplanned({ unplanned, answers = [] }: ChangeRecord): boolean {
  return unplanned !== undefined && !answers.some(({ kind }) => kind === "approved" || kind === "sent-back");
}

/** The phase is derived here and nowhere else, and never stored. */
export function withPhase(
  staged: StagedChange,
  work: WorkSummary,
  checked: EvidenceState,
  settings: Pick<Settings, "approval" | "signOff">,
): ChangeState {
  const { stage, change } = staged;
  const { evidence } = checked;
  const known = { ...staged, ...checked, work };
  if (stage !== "tasks-done") return { ...known, phase: stage, signOffDue: false };

  const marked = settings.approval === "marker" && change.markers.verified;
  const accepted = marked || evidence === "passed" || evidence === "waived" || evidence === "signed-off";
  const unchecked = evidence === "none" && !marked;
  const isUndone = isUnplanned(staged.record) && work.files.length === 0;
  const wanted =
    !isUndone && (settings.signOff === "always" || (settings.signOff === "flagged" && work.flags.length > 0));
  const hasWord = isAccepted(known, work.flags);
  const signOffDue = (unchecked && !isHotfix(change)) || (wanted && !hasWord && (accepted || unchecked));
  return { ...known, phase: accepted && !signOffDue ? "verified" : "verifying", signOffDue };
}

export function awaitsSignOff({ signOffDue }: ChangeState): boolean {
  return signOffDue;
}

/** A hotfix without checks needs none. */
export function canClose({ phase, evidence, signOffDue }: ChangeState): boolean {
  return phase === "verified" || (phase === "verifying" && evidence === "none" && !signOffDue);
}

export function awaitsApproval({ stage }: StagedChange): boolean {
  return stage === "pending" || stage === "stale";
}

/** Its checks passed or were accepted, on this code or on earlier code. */
export function wasVerified({ stage, record: { verification, signOff } }: StagedChange): boolean {
  const passed = verification !== undefined && hasPassed(verification);
  return stage === "tasks-done" && (passed || verification?.waived !== undefined || signOff !== undefined);
}

/** Its tasks are done and a check fails, so the person may accept it with a reason. */
export function canWaive({ stage, evidence }: ChangeState): boolean {
  return stage === "tasks-done" && evidence === "failed";
}

/** All that fails is known to have failed before the change, so the agent has nothing left to mend. */
export function awaitsWaiver(state: ChangeState): boolean {
  return canWaive(state) && currentRuns(state).every(failsOnlyAsBefore);
}

/** An answer of the person's would move it on. */
export function awaitsPerson(state: ChangeState): boolean {
  return awaitsApproval(state) || awaitsSignOff(state) || canWaive(state);
}

/** Whether a person approved the very commands that `pace verify` would run. */
export function checksApproved({ change, record: { receipt } }: StagedChange): boolean {
  return receipt !== undefined && receipt.door !== "import" && sameList(receipt.plan.checks, change.checks);
}

/** The plan dialog shows a plan as it was written, so commands that we found in its prose were never shown as checks. */
export function checksShown(state: StagedChange): boolean {
  const { receipt, checksInFence } = state.record;
  return checksApproved(state) && (receipt?.door !== "plan-dialog" || checksInFence === true);
}
