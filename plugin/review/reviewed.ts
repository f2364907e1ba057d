import type { Plan } from "../../hook-bridge/protocol/plan/change";
import { fittingAnswers, type AnswerName } from "../../hook-bridge/protocol/rules/fitting-answers";
import { awaitsApproval } from "../../hook-bridge/protocol/rules/phase";
import type { ClosedChange } from "../../hook-bridge/protocol/schemas/closed-change";
import type { ChangeView, DialogView, ProjectView } from "../../hook-bridge/protocol/views/project";
import type { ReviewTarget } from "../control";

/** What a review shows: a live change, which has a `state`, a `closed` one, or the plan in a plan `dialog`. */
export interface Reviewed {
  target: ReviewTarget;
  project: ProjectView;
  plan: Plan;
  state?: ChangeView;
  closed?: ClosedChange;
  dialog?: DialogView;
}

/** What has become of a change, live or closed. */
export type WorkState = Pick<ChangeView, "record" | "work" | "evidence">;

export type Tab = "plan" | "code" | "checks";

export function reviewablesIn(project: ProjectView): Reviewed[] {
  const { name, dialogs, changes, flagged } = project;
  return [
    ...dialogs.map((dialog) => ({
      target: { project: name, session: dialog.session },
      project,
      plan: dialog.plan,
      dialog,
    })),
    ...changes.map((state) => ({
      target: { project: name, change: state.change.id },
      project,
      plan: state.change,
      state,
    })),
    ...flagged.map((closed) => closedIn(project, closed)),
  ];
}

export function closedIn(project: ProjectView, closed: ClosedChange): Reviewed {
  return { target: { project: project.name, change: closed.id }, project, plan: closed.plan, closed };
}

export function workStateOf({ state, closed }: Reviewed): WorkState | undefined {
  return state ?? closed;
}

export function targetKey({ project, change, session }: ReviewTarget): string {
  return `${project}/${change ?? session}`;
}

/** A project with no repository here can only be read. */
export function answersFor(reviewed: Reviewed): AnswerName[] {
  return reviewed.project.root === undefined ? [] : fittingAnswers(reviewed);
}

export function awaitsAnswer(reviewed: Reviewed): boolean {
  return answersFor(reviewed).includes("approve");
}

export function takesComments(reviewed: Reviewed): boolean {
  return answersFor(reviewed).some((name) => name === "request-changes" || name === "send-back");
}

/** Before any approval or work there is only the plan. */
export function tabsOf(reviewed: Reviewed): Tab[] {
  const begun = reviewed.state ? reviewed.state.phase !== "pending" : reviewed.closed?.record.receipt !== undefined;
  return begun || hasCode(reviewed) ? ["plan", "code", "checks"] : ["plan"];
}

/** The one that shows what the person has come for. */
export function firstTab(reviewed: Reviewed): Tab {
  const { state } = reviewed;
  if (state && awaitsApproval(state)) return "plan";
  if (state?.phase === "verifying" && state.evidence === "failed") return "checks";
  return hasCode(reviewed) ? "code" : "plan";
}

/** Differs once what a sign-off or a waiver would accept is something else. */
export function workStamp(reviewed: Reviewed | undefined): string {
  const { evidence, record, work } = (reviewed && workStateOf(reviewed)) ?? {};
  return JSON.stringify([evidence, record?.verification?.at, work?.stamp]);
}

function hasCode(reviewed: Reviewed): boolean {
  const work = workStateOf(reviewed)?.work;
  return work !== undefined && (work.files.length > 0 || work.canRedo);
}
