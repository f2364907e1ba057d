// What the person is shown when a turn ends and the next move is theirs.
import { markResubmitted } from "../../actions/answers/respond";
import { pickChange, transact } from "../../actions/transaction";
import { reviewInvitation } from "../../actions/wording";
import { overriddenText } from "../../protocol/messages/hand-edits";
import { namedFlags } from "../../protocol/messages/shown-change";
import { resultLine } from "../../protocol/messages/verdict";
import { currentProof } from "../../protocol/messages/work-facts";
import { currentRuns, earlierReason } from "../../protocol/rules/evidence";
import { comparedResults } from "../../protocol/rules/failures";
import { awaitsApproval, canWaive, type ChangeState } from "../../protocol/rules/phase";
import {
  earlierPlan,
  overriddenEdits,
  resubmittedUnchanged,
  standingAnswers,
  standingComments,
} from "../../protocol/rules/review";
import { hasSubmitted } from "../../protocol/schemas/session";
import { visibleText } from "../../protocol/visible-text";
import { counted, digestOf, listOf } from "../../protocol/words";
import { proofSentences } from "../../protocol/work/proof/wording";
import { readChangeRecord } from "../../store/changes/changes";
import { readClosed } from "../../store/changes/closed";
import type { Project } from "../../store/projects/project";
import { lettersFor } from "../../store/sessions/inbox";
import type { Call } from "../call";
import { isShown, plansOfSession, planToRead, shownKey, showPlans } from "../person/shown-plans";

const MOST_FLAGS = 10;
const MOST_TESTS = 5;

/** Without `given`, the session's change is closed. */
export async function handOver(
  call: Call,
  project: Project,
  given: ChangeState | undefined,
): Promise<string | undefined> {
  const id = call.session.changes?.[project.name] ?? "";
  const state = given && isRevisedByEdit(call, given) ? await resubmit(call, project, given) : given;
  const plans = plansOfSession(call.afresh(), project);
  const others = plans.filter(({ change }) => change.id !== id);
  const isPlan = state !== undefined && awaitsApproval(state);
  const isAmongOthers = isPlan && others.length > 0 && others.length < plans.length;
  const own = isAmongOthers ? [] : isPlan ? planLines(call, state) : workLines(call, project, id, state);
  const listed = isAmongOthers || others.some((each) => !isShown(call, each)) ? showPlans(call, plans) : [];
  const invitation = reviewInvitation(project, own.length > 0 ? id : (plans[0]?.change.id ?? id));
  const lines = [...overriddenLines(call, project, id), ...own, ...listed];
  return lines.length > 0 ? visibleText([...lines, invitation].filter(Boolean).join("\n")) : undefined;
}

/** Told once, also where the revision has brought back the very plan that was approved. */
function overriddenLines(call: Call, project: Project, bound: string): string[] {
  return call.gateState(project).changes.flatMap((state) => {
    const { id } = state.change;
    const edits = overriddenEdits(state);
    if (!edits || (id !== bound && !hasSubmitted(call.session, project.name, id))) return [];
    return call.transitions.hint(`overridden ${id} ${digestOf(JSON.stringify(edits))}`)
      ? overriddenText(id, edits)
      : [];
  });
}

/** The agent has been given the comments, and has edited the plan's files in place of `pace revise`. The person's own edit is no revision. */
function isRevisedByEdit({ places, id = "", session }: Call, state: ChangeState): boolean {
  const hasHeard = lettersFor(places, { session: id }).length === 0;
  const hasEdited = (session.editedPlan ?? 0) > (standingAnswers(state).at(-1)?.at ?? 0);
  return hasHeard && hasEdited && standingComments(state).length > 0 && earlierPlan(state) !== undefined;
}

function resubmit(call: Call, project: Project, { change }: ChangeState): Promise<ChangeState> {
  return transact(project, call.id, (transaction) => {
    const state = pickChange(transaction.projectState, change.id);
    markResubmitted(transaction, state);
    return { ...state, record: readChangeRecord(project, change.id) };
  });
}

function planLines(call: Call, state: ChangeState): (string | false)[] {
  const { change } = state;
  const { type } = call.agent.can;
  const answers = type && "Answer with /pace approve, /pace changes TEXT or /pace reject TEXT. /pace show prints it.";
  if (standingComments(state).length > 0)
    return [`PACE: ${change.id} has not been revised for your comments.`, answers];
  if (standingAnswers(state).length > 0 && !earlierPlan(state))
    return [`PACE: The approval of ${change.id} is revoked.`, answers];

  if (call.transitions.hint(shownKey(change.id, change)))
    return [planToRead(call, state, "show"), unchangedLine(state), answers];
  return [unchangedLine(state) || `PACE: ${change.id} still waits for your approval.`, answers];
}

function unchangedLine(state: ChangeState): string | false {
  return resubmittedUnchanged(state) && `PACE: ${state.change.id} was submitted again, unchanged.`;
}

/** Flags are shown when they change, when the person's word is due, and once more when the change has closed. */
function workLines(call: Call, project: Project, id: string, live: ChangeState | undefined): (string | false)[] {
  const recorded = live ?? readClosed(project, id);
  const flags = namedFlags(recorded?.work.flags ?? []);
  const failed = live && canWaive(live) ? live : undefined;
  const due = live?.signOffDue ?? false;
  const isNews = call.transitions.hint(`flags ${id} ${live ? "live" : "closed"} ${digestOf(flags.join())}`);
  if (!due && !failed && !(isNews && flags.length > 0)) return [];
  const standing = live ? (due ? "waits for your sign-off" : "is flagged") : "is closed, with flags";
  const accept = due || !live ? "accept it with /pace sign-off, or " : "or ";
  return [
    `PACE: ${id} ${failed ? "has a failed check" : standing}.`,
    ...(failed ? failureLines(failed) : []),
    ...proofSentences(recorded && currentProof(recorded), "en"),
    ...flags.slice(0, MOST_FLAGS),
    flags.length > MOST_FLAGS && `… ${counted(flags.length - MOST_FLAGS, "more flag")}`,
    call.agent.can.type && `Read it with /pace diff, ${accept}send it back with /pace changes TEXT.`,
    failed !== undefined && call.agent.can.type && waiverLine(failed),
  ];
}

function failureLines(state: ChangeState): string[] {
  const results = currentRuns(state).flatMap(comparedResults);
  return results.flatMap((result) => {
    const { outcome, failures = [], newFailures = [] } = result;
    const [label, names] = newFailures.length > 0 ? ["New", newFailures] : ["Failing", failures];
    const named = names.length > 0 ? [`  ${label}: ${listOf(names, MOST_TESTS)}`] : [];
    return outcome === "passed" ? [] : [resultLine(result), ...named];
  });
}

function waiverLine(state: ChangeState): string {
  const reason = earlierReason(state);
  return reason === undefined
    ? "To accept it as it is, type /pace sign-off REASON."
    : `You waived exactly these failures before. To do so again, type /pace sign-off ${reason}`;
}
