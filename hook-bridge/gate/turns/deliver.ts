// Takes a session's letters, and puts them into words with its next step.
import { nextStep } from "../../protocol/messages/next-step";
import { planKey, planReminder } from "../../protocol/messages/whole-plan";
import { unansweredComments } from "../../protocol/rules/answers";
import { awaitsPerson } from "../../protocol/rules/phase";
import { clip } from "../../protocol/words";
import { readProjectState } from "../../store/changes/changes";
import type { WaitingLetter } from "../../store/sessions/inbox";
import { takeOnce } from "../../store/sessions/take-once";
import type { Call } from "../call";

/** An agent passes on only so much of a hook's text. */
const NEWS_LIMIT = 8000;

/** What `told` says already is left out. */
export function deliver(call: Call, letters: WaitingLetter[], told: string): string | undefined {
  const project = call.sessionProject();
  const joins = letters.findLast((letter) => letter.joins)?.joins;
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
  const parts = [...said, opened + step, plan].filter((text) => !told.includes(text));
  if (parts.length === 0) return undefined;
  const news = parts.join("\n");
  return news.length > NEWS_LIMIT ? `${clip(news, NEWS_LIMIT)}\n(\`pace show\` has the rest.)` : news;
}
