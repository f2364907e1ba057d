// Gathers what the text for a pull request says.
import { existsSync } from "node:fs";
import { reportText, type Reported, type Tested } from "../../protocol/messages/report";
import { planOf } from "../../protocol/plan/change";
import { runsOf } from "../../protocol/rules/evidence";
import { belongsTo } from "../../protocol/rules/gate";
import { awaitsApproval } from "../../protocol/rules/phase";
import type { ClosedChange } from "../../protocol/schemas/closed-change";
import { changedSinceRun, closedState, loggedOf, type AnyState } from "../../store/changes/branch/closed-state";
import { readFilings } from "../../store/changes/branch/filings";
import { checkoutOfChange } from "../../store/changes/branch/live-branch";
import { placeOf, withMerges, type Placed } from "../../store/changes/branch/merges";
import { closedOnBranch, stands, withClosed, type BranchChange } from "../../store/changes/branch/on-branch";
import { readProjectState } from "../../store/changes/changes";
import type { Project, Site } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { branchIn, checkoutOn, isDefaultName, isOnDefaultBranch } from "../../store/repository/branches";
import { git } from "../../store/repository/git";
import { readSession } from "../../store/sessions/sessions";
import { pickChange } from "../transaction";
import { findChange, isOfAnotherBranch } from "../work/history";

/** Without an ID, on any but a default branch, it covers all of that branch's changes. */
export function reportOn(site: Site, id: string | undefined, session: string | undefined): string {
  const { project, checkout } = site;
  const settings = readSettings(project.places);
  const present = readSession(project.places, session);
  const projectState = readProjectState(project, settings, present);
  const print = (changes: Reported[], branch?: string): string =>
    reportText(changes, { branch, person: personIn(project), language: settings.language });

  if (id === undefined && !isOnDefaultBranch(checkout)) {
    const live = projectState.changes.filter(
      (state) =>
        belongsTo(state, checkout) &&
        (state.work.files.length > 0 || (state === projectState.bound && !awaitsApproval(state))),
    );
    const closed = onePullRequest(closedOnBranch(project, checkout), live.length > 0);
    const changes = [
      ...closed.map((each) => closedReport(project, each.closed, each, checkout)),
      ...live.toReversed().map((state) => reported(project, state)),
    ];
    if (changes.length > 0) return print(changes, branchIn(checkout));
  }
  const { id: found, closed } = findChange(project, projectState, id, present.changes?.[project.name]);
  if (!closed) return print([reported(project, pickChange(projectState, found))]);
  const isHere = !isOfAnotherBranch(project, found);
  const place = placeOf(project, found);
  return print([closedReport(project, closed, place, isHere ? checkout : checkoutOn(checkout, place?.branch))]);
}

/** For the branch that a change is on, wherever that is checked out, or if it no longer is. */
export function reportOnBranchOf(project: Project, id: string): string {
  const { places, root } = project;
  const settings = readSettings(places);
  const reportIn = (checkout: string, only?: string): string =>
    reportOn({ project: { ...project, foundIn: checkout }, checkout }, only, undefined);

  const live = readProjectState(project, settings).changes.find(({ change }) => change.id === id);
  if (live) {
    const checkout = checkoutOfChange(project, live);
    return reportIn(checkout, live.work.files.length === 0 || isOnDefaultBranch(checkout) ? id : undefined);
  }
  const { branch, merged } = placeOf(project, id) ?? {};
  if (branch === undefined || isDefaultName(root, branch)) return reportIn(root, id);

  const filings = readFilings(project).filter((each) => each.branch === branch);
  const together = withClosed(project, withMerges(project, filings))
    .filter((each) => each.merged?.commit === merged?.commit && stands(each.closed))
    .reverse();
  if (!together.some((each) => each.id === id)) return reportIn(root, id);
  const checkout = merged ? undefined : checkoutOn(root, branch);
  if (checkout !== undefined) return reportIn(checkout);
  const changes = together.map((each) => closedReport(project, each.closed, each, undefined));
  return reportText(changes, { branch, person: personIn(project), language: settings.language });
}

/** Oldest first. A branch that goes on after a merge is a new pull request. */
function onePullRequest(changes: BranchChange[], hasLive: boolean): BranchChange[] {
  const standing = changes.filter(({ closed }) => stands(closed)).reverse();
  const unmerged = standing.filter(({ merged }) => !merged);
  return unmerged.length > 0 || hasLive ? unmerged : standing;
}

/** With no `checkout`, its branch is checked out nowhere, and only its record can speak. */
function closedReport(
  project: Project,
  closed: ClosedChange,
  place: Placed | undefined,
  checkout: string | undefined,
): Reported {
  const canCompare = checkout !== undefined && closed.record.verification?.content !== undefined;
  return { ...(canCompare ? reported(project, closedState(project, closed, checkout)) : closed), place };
}

function reported(project: Project, state: AnyState): Reported {
  const { change, record, evidence, work } = state;
  return {
    id: change.id,
    plan: planOf(change),
    record,
    evidence,
    work,
    isApproved: !awaitsApproval(state),
    tested: testedIn(project, state),
  };
}

/** How each checkout stands to the run that was made in it. */
function testedIn(project: Project, state: AnyState): Tested[] {
  const logged = loggedOf(project, state);
  return runsOf(state.record).flatMap((run) => {
    const { checkout } = run;
    if (!existsSync(checkout)) return [];
    const { head, files } = logged.survey(checkout);
    const uncommitted = Object.entries(files).flatMap(([file, { clean, untracked }]) =>
      !clean && logged.isChecked(checkout, file, !untracked) && !run.outputs?.includes(file) ? file : [],
    );
    return { run, changed: changedSinceRun(logged, run), commit: head, uncommitted };
  });
}

/** Receipts are this computer's, so it is its user who approved. */
function personIn({ root }: Project): string | undefined {
  return git(root, ["config", "user.name"])?.trim() || undefined;
}
