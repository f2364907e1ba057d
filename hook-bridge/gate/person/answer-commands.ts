// Typed commands that answer a plan or the work.
import { reject, requestChanges, revoke } from "../../actions/answers/plan";
import type { Said } from "../../actions/answers/post";
import { sendBack } from "../../actions/answers/work";
import { approve, approveTogether, confirmMarked } from "../../actions/answers/approve";
import { findChange } from "../../actions/work/history";
import { signOff } from "../../actions/work/sign-off";
import { inOrder } from "../../protocol/rules/order";
import { awaitsApproval } from "../../protocol/rules/phase";
import { isUpForApproval } from "../../protocol/rules/review";
import { visibleText } from "../../protocol/visible-text";
import { counted, listOf } from "../../protocol/words";
import { readProjectState } from "../../store/changes/changes";
import type { Project } from "../../store/projects/project";
import { readSession } from "../../store/sessions/sessions";
import type { Call } from "../call";
import { EnglishRefusal } from "../english-refusal";
import { tell, type Verdict } from "../verdict";
import { isShown, planLine, plansOfSession, showPlans } from "./shown-plans";
import { idAndText, printForPerson, type TypedCommand } from "./typed-command";

export const approveCommand: TypedCommand = {
  operands: "[ID [NOTE] | all | marked]",
  async run(call, { project }, typed) {
    if (typed.toLowerCase() === "marked") {
      const ids = (await confirmMarked(project, "command")).map((change) => change.id);
      return ids.length > 0 ? `Confirmed ${listOf(ids, 20)}.` : "No change has a marker to confirm.";
    }
    if (typed.toLowerCase() === "all") return approveShown(call, project);
    if (typed === "") requireOnePlan(call, project, "approve all, or /pace approve ID");
    // A note needs the ID before it, so that a mistyped ID is never taken for a note on another plan.
    const { id = typed || undefined, text } = idAndText(typed);
    const change = await approve(project, { id, ...typedIn(call, text === typed ? "" : text) });
    const checks = change.checks.length > 0 ? `checks: ${change.checks.join("; ")}` : "no checks";
    return `Approved ${change.id} "${change.title}" (${counted(change.tasks.length, "task")}; ${checks}).`;
  },
};

/** A plan that the person has not been shown as it now stands is shown in place of being approved. */
async function approveShown(call: Call, project: Project): Promise<string | Verdict> {
  const plans = plansOfSession(call, project);
  const shown = plans.filter((state) => isShown(call, state)).map(({ change }) => change);
  if (shown.length === 0) {
    const waiting = plans.length > 0 ? plans : inOrder(call.gateState(project).changes).filter(isUpForApproval);
    if (waiting.length === 0) return printForPerson("PACE: No plan waits for your approval.");
    const lead = "PACE: Nothing is approved: this session had not shown you these plans as they now stand.";
    return printForPerson([lead, ...showPlans(call, waiting)].join("\n"));
  }
  const approved = await approveTogether(project, shown, typedIn(call));
  const left = plans.filter((state) => !isShown(call, state)).map(({ change }) => change.id);
  const rest = left.length > 0 ? ` Not approved, since you were not shown the present text: ${listOf(left, 20)}.` : "";
  return `Approved ${listOf(
    approved.map(({ id }) => id),
    20,
  )}.${rest}`;
}

export const changesCommand: TypedCommand = {
  operands: "[ID] TEXT",
  async run(call, { project }, typed) {
    const { id, text } = idAndText(typed);
    if (id === undefined && isOnPlan(call, project)) requireOnePlan(call, project, "changes ID TEXT");
    const projectState = readProjectState(project, call.settings, call.session);
    const found = findChange(project, projectState, id, call.session.changes?.[project.name]);
    const request = { id: found.id, ...typedIn(call, text) };
    const done = projectState.changes.some((state) => state.change.id === found.id && awaitsApproval(state))
      ? `Requested changes to ${await requestChanges(project, request)}.`
      : `Sent ${await sendBack(project, request)} back.`;
    if (readSession(call.places, call.id).changes?.[project.name] === request.id) return done;
    // This session is given no next step, or two would set to work on the same comments.
    const elsewhere = `PACE: ${done} That goes to the session that works on it.`;
    return tell(elsewhere, elsewhere);
  },
};

export const rejectCommand: TypedCommand = {
  operands: "[ID] TEXT",
  async run(call, { project }, typed) {
    const { id, text } = idAndText(typed);
    if (id === undefined) requireOnePlan(call, project, "reject ID TEXT");
    return `Rejected ${await reject(project, { id, reason: text, ...typedIn(call) })}.`;
  },
};

export const revokeCommand: TypedCommand = {
  operands: "[ID]",
  async run(call, { project }, typed) {
    const { id, text } = idAndText(typed);
    return `Revoked the approval of ${await revoke(project, { id, reason: text, ...typedIn(call) })}.`;
  },
};

export const signOffCommand: TypedCommand = {
  operands: "[ID] [reason]",
  async run(call, { project }, typed) {
    const { id, text } = idAndText(typed);
    return `Signed off ${await signOff(project, { id, reason: text, ...typedIn(call) })}.`;
  },
};

/** With several before the person, an answer that names none may be meant for any. */
function requireOnePlan(call: Call, project: Project, form: string): void {
  const plans = plansOfSession(call, project);
  const lead = `Nothing was done: ${plans.length} plans wait. Type /pace ${form}.`;
  if (plans.length > 1) throw new EnglishRefusal(visibleText([lead, ...plans.map(planLine)].join("\n")));
}

function isOnPlan(call: Call, project: Project): boolean {
  const { bound } = call.gateState(project);
  return bound !== undefined && awaitsApproval(bound);
}

function typedIn(call: Call, comment = ""): Said {
  return { door: "command", session: call.id, comments: comment ? [{ text: comment }] : [] };
}
