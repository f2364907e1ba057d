// Keeps track of what a session asks of the person, in the hooks that run anyway.
import { asksQuestion } from "../../protocol/rules/stop";
import { digestOf } from "../../protocol/words";
import { ifWritable } from "../../store/files/disk";
import { asksOf, CLOSING_QUESTION, removeAsk, writeAsk } from "../../store/sessions/asks";
import type { Call } from "../call";

/** A prompt does not carry its call's ID, so the call is known by these. */
export interface PromptedCall {
  tool: string;
  input: unknown;
}

export function callKey({ caller }: Call, { tool, input }: PromptedCall): string {
  return digestOf(JSON.stringify([caller.subagent, tool, input]));
}

/** For a turn that Stop lets go. It comes before the journal's line, which is what Obsidian watches. */
export function keepClosingQuestion(call: Call, lastMessage: string): void {
  const { id: session, places } = call;
  if (!session || places.vault === undefined) return;
  const name = { session, key: CLOSING_QUESTION };
  if (!call.reachesPerson || !asksQuestion(lastMessage)) return removeAsk(places, name);
  const asked = { kind: "question", text: lastMessage.trim() } as const;
  writeAsk(places, { ...name, at: Date.now(), turn: call.session.turnBegan, asked });
}

/** The agent's prompt shows the gate's question, but does not pass it on to the hook. */
export function keepGateQuestion(call: Call, prompted: PromptedCall, why: string | undefined): void {
  const { id: session, places } = call;
  if (!session || places.vault === undefined) return;
  ifWritable(() => writeAsk(places, { session, key: callKey(call, prompted), at: Date.now(), why }));
}

/**
 * A call that has `ended` is past its prompt. So is one that no hook waits at, once the same caller makes another:
 * nothing else tells of a refusal in the terminal.
 */
export function endPrompts(call: Call, ended?: PromptedCall): void {
  const { id, places, caller } = call;
  const over = (id ? asksOf(places, id) : []).filter(
    ({ key, asked, subagent, pid }) =>
      key !== CLOSING_QUESTION &&
      subagent === caller.subagent &&
      ((asked && pid === undefined) || (ended && key === callKey(call, ended))),
  );
  if (over.length === 0) return;
  ifWritable(() => {
    for (const ask of over) removeAsk(places, ask);
    call.transitions.noteAsks();
  });
}
