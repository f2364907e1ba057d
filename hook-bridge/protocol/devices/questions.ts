// What a device is asked, for each thing that needs the person.
import { currentProof, currentResults, type Recorded } from "../messages/work-facts";
import { planOf } from "../plan/change";
import { fittingAnswers, type AnswerName } from "../rules/fitting-answers";
import { earlierReason } from "../rules/evidence";
import { awaitsApproval } from "../rules/phase";
import { answersOf, earlierPlan, overriddenEdits } from "../rules/review";
import type { Answer } from "../schemas/answer";
import type { ClosedChange } from "../schemas/closed-change";
import { isAboutSession, needsIn, type Need, type Reason } from "../views/needs";
import { markerOnly, titleOf, type ChangeView, type DialogView, type ProjectView } from "../views/project";
import { planFlags } from "../work/flags/plan-flags";
import { proofSentences } from "../work/proof/wording";
import { choicesForDevice } from "./asks";
import type { DeviceRequest, DeviceVerdict } from "./notes";

export interface Question extends Omit<DeviceRequest, "kind" | "id" | "computer" | "computerName" | "project"> {
  /** Differs once the person has answered in any other way, even if the same text comes back. */
  round: string;
}

/** What takes back an approval is done at the computer. */
const VERDICTS: Record<AnswerName, DeviceVerdict[]> = {
  approve: ["approve"],
  "request-changes": ["request-changes"],
  reject: ["reject"],
  unblock: ["unblock"],
  "sign-off": ["accept"],
  accept: ["accept"],
  waive: ["accept"],
  "close-change": ["close"],
  "send-back": ["send-back"],
  revoke: [],
  abandon: [],
};

function verdictsOn(subject: Parameters<typeof fittingAnswers>[0]): DeviceVerdict[] {
  return fittingAnswers(subject).flatMap((name) => VERDICTS[name]);
}

/** Unless devices `mayStart` work, they are told only that a session has a question. */
export function questionsIn(view: ProjectView, mayStart: boolean): Question[] {
  return needsIn(view).flatMap((need) => {
    const { reason, change, session } = need;
    if (isAboutSession(reason)) return aboutSession(need, view, mayStart);
    if (reason === "confirm") return markerOnly(view).map((state) => aboutLive(view, state, "approve"));
    const closed = reason === "reopen" ? view.reopenings.map((each) => each.closed) : view.flagged;
    return [
      ...view.dialogs.filter((dialog) => dialog.session === session).map(aboutDialog),
      ...view.changes.filter((state) => state.change.id === change).map((state) => aboutLive(view, state, reason)),
      ...closed.filter(({ id }) => id === change).map((each) => aboutClosed(each, reason)),
    ];
  });
}

function aboutSession(
  { reason, title, session = "", ask: id = "" }: Need,
  view: ProjectView,
  mayStart: boolean,
): Question {
  const ask = view.sessions.find((each) => each.id === session)?.asks.find((each) => each.id === id);
  const choices = mayStart && ask?.answerable ? choicesForDevice(ask) : undefined;
  const plan = { title, tasks: [], detail: "", scope: [], checks: [] };
  const about = { change: session, reason, plan, flags: [], thread: [], round: id };
  return choices ? { ...about, verdicts: ["answer"], ask: { id, choices } } : { ...about, verdicts: [] };
}

function aboutDialog({ session, at, plan }: DialogView): Question {
  const verdicts = verdictsOn({});
  return { change: session, reason: "dialog", verdicts, plan, flags: planFlags(plan), thread: [], round: String(at) };
}

function aboutLive(view: ProjectView, state: ChangeView, reason: Reason): Question {
  const { change, wait } = state;
  const plan = planOf(change);
  const about = { change: change.id, reason, plan, verdicts: verdictsOn({ state }), ...history(answersOf(state)) };
  if (!awaitsApproval(state)) {
    return { ...about, ...workOf({ ...state, id: change.id, plan }, earlierReason(state)) };
  }
  const after = wait?.why === "live" ? titleOf(view, wait.on) : undefined;
  return { ...about, after, earlier: earlierPlan(state), overridden: overriddenEdits(state), flags: planFlags(plan) };
}

function aboutClosed(closed: ClosedChange, reason: Reason): Question {
  const { id, plan, record } = closed;
  const verdicts = verdictsOn({ closed });
  return { change: id, reason, plan, verdicts, ...history(record.answers ?? []), ...workOf(closed) };
}

function history(answers: Answer[]): Pick<Question, "thread" | "round"> {
  const comments = answers.at(-1)?.comments ?? [];
  return {
    // A comment on code carries its lines, which stay here.
    thread: comments.map(({ text, task, quote, file, reply }) => ({ text, task, quote, file, reply: reply?.text })),
    round: answers.map(({ at }) => at).join(),
  };
}

function workOf(recorded: Recorded, waivedBefore?: string): Pick<Question, "flags" | "work"> {
  const { plan, evidence, work } = recorded;
  const notCurrent = evidence === "out-of-date" ? evidence : "unrun";
  const results = currentResults(recorded)?.map(({ command, outcome, tests, failures, passedBefore, newFailures }) => {
    return { command, outcome, tests, failures, passedBefore, newFailures };
  });
  const checks = results ?? plan.checks.map((command) => ({ command, outcome: notCurrent }) as const);
  const proof = currentProof(recorded);
  const told = proofSentences(proof, "en").length > 0 ? proof : undefined;
  return { flags: work.flags, work: { files: work.files, checks, waivedBefore, proof: told, stamp: work.stamp } };
}
