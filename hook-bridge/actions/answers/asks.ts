// A person's reply to what a session has asked. The CLI does not lead here.
import { redact } from "../../protocol/redact";
import { refusal } from "../../protocol/refusal";
import { ASK_IS_OVER, ASK_NEEDS_ANSWERS } from "../../protocol/refusals/asks";
import type { Ask, Reply } from "../../protocol/schemas/ask";
import { isPresent } from "../../protocol/views/sessions";
import type { Project } from "../../store/projects/project";
import { askId, asksOf, CLOSING_QUESTION, removeAsk, writeAsk } from "../../store/sessions/asks";
import { tellAgent, writeLetter } from "../../store/sessions/inbox";
import { sessionOf } from "../../store/sessions/transitions";
import { sessionViews } from "../../store/sessions/views";

/** `id` names what the person has on screen, so the reply never reaches a later prompt. */
export function answerAsk(project: Project, session: string, id: string, reply: Reply): void {
  const { places } = project;
  const sessions = sessionViews(project);
  const { asks, change } = sessions.find((view) => view.id === session) ?? {};
  const ask = asks?.find((each) => each.id === id);
  const stored = asksOf(places, session).find((each) => askId(each) === id);
  if (!stored || !ask?.answerable) throw refusal(ASK_IS_OVER);
  if (!fits(reply, ask)) throw refusal(ASK_NEEDS_ANSWERS);
  if (ask.kind !== "question" || reply.kind !== "answers") return writeAsk(places, { ...stored, reply });

  // A letter goes through the vault, so it quotes only the line that asks.
  const question = redact(ask.text.slice(ask.text.lastIndexOf("\n") + 1));
  const text = `The person answered the question "${question}": ${reply.answers.join("")}`;
  const letter = { text, wakes: "idle", withoutStep: true } as const;
  // A session that cannot be resumed leaves the answer to the next one.
  const isLeft = change !== undefined && !sessions.some((view) => view.change === change && isPresent(view));
  if (isLeft) tellAgent(project, { ...letter, change, keep: true });
  else writeLetter(places, session, letter);
  removeAsk(places, stored);
}

/** The session is told nothing. */
export function dismissSession({ places }: Project, session: string): void {
  removeAsk(places, { session, key: CLOSING_QUESTION });
  sessionOf(places, session).forgetFailure();
}

function fits(reply: Reply, ask: Ask): boolean {
  if (reply.kind !== "answers") return ask.kind === "permission";
  const wanted = ask.kind === "choices" ? ask.choices.length : 1;
  return ask.kind !== "permission" && reply.answers.length === wanted && reply.answers.every((answer) => answer.trim());
}
