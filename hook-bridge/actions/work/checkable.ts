// The changes whose checks `pace verify` and `pace prove` run, live or closed, and where the results go.
import { refusal } from "../../protocol/refusal";
import { CHECKS_NEVER_ACCEPTED } from "../../protocol/refusals/work";
import type { ProjectState } from "../../protocol/rules/gate";
import { checksApproved } from "../../protocol/rules/phase";
import type { ChangeRecord } from "../../protocol/schemas/change-record";
import { runFlags } from "../../protocol/work/flags/run-flags";
import { closedState, evidenceOfRun, type AnyState } from "../../store/changes/branch/closed-state";
import { unmergedOnBranch } from "../../store/changes/branch/on-branch";
import { readProjectState } from "../../store/changes/changes";
import { readClosed, writeClosed } from "../../store/changes/closed";
import type { Site } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { readSession } from "../../store/sessions/sessions";
import { pickChange, type Transaction } from "../transaction";
import { findChange } from "./history";

/** The one that is named or live, or else each closed change of the branch that has checks, the latest last. */
export function changesToCheck(site: Site, id: string | undefined, session: string | undefined): AnyState[] {
  const { project, checkout } = site;
  const present = readSession(project.places, session);
  const projectState = readProjectState(project, readSettings(project.places), present);
  const found = findChange(project, projectState, id, present.changes?.[project.name]);
  if (!found.closed) return [pickChange(projectState, found.id)];

  const branch = (id === undefined ? unmergedOnBranch(project, checkout) : [])
    .flatMap((each) => (each.closed.plan.checks.length > 0 ? (checkable(site, projectState, each.id) ?? []) : []))
    .reverse();
  if (branch.length > 0) return branch;
  const state = checkable(site, projectState, found.id);
  if (!state) throw refusal(CHECKS_NEVER_ACCEPTED, { id: found.id });
  return [state];
}

/** A closed change's checks run again only if a person approved them, or let them run before. */
export function checkable(
  { project, checkout }: Site,
  { changes }: Pick<ProjectState, "changes">,
  id: string,
): AnyState | undefined {
  const live = changes.find(({ change }) => change.id === id);
  const closed = live ? undefined : readClosed(project, id);
  if (!closed || closed.outcome === "abandoned") return live;
  const state = closedState(project, closed, checkout);
  return checksApproved(state) || state.record.verification || closed.plan.checks.length === 0 ? state : undefined;
}

/** A closed change keeps its outcome, which says how it was filed. It gains the flags that a new run raises. */
export function recordOn(transaction: Transaction, state: AnyState, fields: ChangeRecord): void {
  const { project } = transaction;
  const { change, closed } = state;
  if (!closed) return transaction.record(change.id, fields);
  const present = { ...state.record, ...fields };
  const { verification: run } = present;
  const raised = run ? runFlags({ ...state, record: present, checkedIn: [run.checkout] }) : [];
  const fresh = raised.filter(({ detail }) => !closed.work.flags.some((flag) => flag.detail === detail));
  writeClosed(project, {
    ...closed,
    record: present,
    evidence: run ? evidenceOfRun(run) : closed.evidence,
    work: { ...closed.work, flags: [...closed.work.flags, ...fresh] },
    accepted: closed.accepted && fresh.length === 0,
  });
}
