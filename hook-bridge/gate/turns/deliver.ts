// Takes a session's letters, and puts them into words with its next step.
import { nextStep } from "../../protocol/messages/next-step";
import { planKey, planReminder } from "../../protocol/messages/whole-plan";
import { unansweredComments } from "../../protocol/rules/answers";
import { isAtWork, nextInQueue } from "../../protocol/rules/gate";
import { awaitsApproval, awaitsPerson, type StagedChange } from "../../protocol/rules/phase";
import { standingComments } from "../../protocol/rules/review";
import { hasSubmitted } from "../../protocol/schemas/session";
import { clipToSize } from "../../protocol/words";
import { readGateState, readProjectState } from "../../store/changes/changes";
import type { Project } from "../../store/projects/project";
import type { WaitingLetter } from "../../store/sessions/inbox";
import { takeOnce } from "../../store/sessions/take-once";
import type { Call } from "../call";

/** An agent passes on only so much of a hook's text. */
const NEWS_LIMIT = 8000;

/** What `told` says already is left out. */
export function deliver(call: Call, letters: WaitingLetter[], told: string): string | undefined {
  const project = call.sessionProject();
  const joins = letters.findLast((letter) => letter.joins)?.joins ?? (project && planToTakeUp(call, project, letters));
  const changes = { ...call.session.changes, ...(project && joins && { [project.name]: joins }) };
  const session = { ...call.session, changes };
  const projectState = project && readProjectState(project, call.settings, session);
  const bound = projectState?.bound;
  const hasStep = !letters.at(-1)?.withoutStep;
  const step = bound && hasStep ? nextStep(projectState, call.wording) : "";
  const opened = hasStep && session.awaiting && bound?.stage === "executing" ? "The gate is open. " : "";
  const texts = new Set(letters.filter(takeOnce).map(({ text }) => text));
  if (texts.size === 0) return undefined;
  if (project && joins) call.transitions.join(project.name, joins);
  call.transitions.hear({
    awaitsPerson: bound !== undefined && awaitsPerson(bound),
    owesReplies: bound !== undefined && unansweredComments(bound.record).length > 0,
  });
  const isNew = bound?.stage === "executing" && call.transitions.learnPlan(planKey(bound.change.id, bound.change));
  const plan = isNew ? planReminder(bound) : "";

  const said = [...texts].filter((text) => !step.includes(text) && !plan.includes(text));
  const other = letters.findLast((letter) => letter.plan && letter.plan !== bound?.change.id)?.plan;
  const isToRevise = projectState?.changes.some((state) => state.change.id === other && standingComments(state)[0]);
  const naming = isToRevise ? `${other} is not this session's change, so name it: \`pace revise ${other}\`.` : "";
  const parts = [...said, naming, opened + step, plan].filter((text) => !told.includes(text));
  if (parts.length === 0) return undefined;
  const news = parts.join("\n");
  const clipped = clipToSize(news, NEWS_LIMIT, call.agent.textSize);
  return clipped === news ? news : `${clipped}\n(\`pace show\` has the rest.)`;
}

/** Of the plans that a session has submitted, the one that these answers give it work on, unless it has work. */
function planToTakeUp({ settings, session }: Call, project: Project, letters: WaitingLetter[]): string | undefined {
  if (!letters.some(({ plan }) => plan)) return undefined;
  const gateState = readGateState(project, settings, session);
  const isToRevise = (state: StagedChange): boolean => standingComments(state).length > 0;
  const { bound } = gateState;
  const own = gateState.changes.filter(({ change }) => hasSubmitted(session, project.name, change.id));
  const answered = own.filter(({ change }) => letters.some(({ plan }) => plan === change.id));
  if (bound && isToRevise(bound)) return undefined;
  // Of plans that are approved together, it is on the last that it submitted.
  if (isAtWork(gateState)) return bound && answered.includes(bound) ? nextInQueue(answered)?.change.id : undefined;
  const hasApproval = answered.some((state) => !awaitsApproval(state));
  return (answered.find(isToRevise) ?? (hasApproval ? nextInQueue(own) : undefined))?.change.id;
}
