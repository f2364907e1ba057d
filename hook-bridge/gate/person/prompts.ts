// An agent's own prompts, for a permission or with questions. They are shown under Needs you, and answered there or in the terminal.
import { setTimeout as sleep } from "node:timers/promises";
import type { Asked, Reply, StoredAsk } from "../../protocol/schemas/ask";
import { runtime } from "../../runtime/runtime";
import { readAsk, removeAsk, stands, writeAsk } from "../../store/sessions/asks";
import { isGone } from "../../store/sessions/sessions";
import type { Call } from "../call";
import { syncDevices, throttledDeviceSync } from "../devices/sync";
import { callKey, type PromptedCall } from "../turns/asks";
import { POLL_MS } from "../turns/waiter";

export interface Prompt extends PromptedCall {
  asked: Asked;
  /** The hook may wait for a reply, because that keeps nobody from the agent's own prompt. */
  waits: boolean;
  /** True once the agent shows that its own prompt has been answered. */
  isOver?: () => boolean;
}

/** Only a person's reply is ever given back. Undefined leaves the prompt to the agent. */
export async function promptOpens(call: Call, prompt: Prompt): Promise<Reply | undefined> {
  const { id: session, places, caller } = call;
  const project = call.sessionProject();
  if (!project || !session || places.vault === undefined || !call.reachesPerson) return undefined;

  const name = { session, key: callKey(call, prompt) };
  const earlier = readAsk(places, name);
  const why = earlier?.asked ? undefined : earlier?.why;
  const ask: StoredAsk = {
    ...name,
    at: Date.now(),
    turn: call.session.turnBegan,
    subagent: caller.subagent,
    pid: prompt.waits ? runtime().pid : undefined,
    asked: prompt.asked.kind === "permission" ? { ...prompt.asked, why } : prompt.asked,
  };
  writeAsk(places, ask);
  call.transitions.noteAsks({ inTurn: caller.subagent === undefined });
  const reply = prompt.waits ? await replyTo(call, ask, prompt) : undefined;
  await syncDevices(call);
  return reply;
}

async function replyTo(call: Call, ask: StoredAsk, { isOver }: Prompt): Promise<Reply | undefined> {
  const sync = throttledDeviceSync(call);
  for (; ; await sleep(POLL_MS)) {
    await sync();
    const present = readAsk(call.places, ask);
    if (!present || present.pid !== ask.pid) return undefined;
    const { session } = call.afresh();
    if (stands(present, session) && !isGone(session) && !isOver?.()) continue;
    removeAsk(call.places, ask);
    call.transitions.noteAsks();
    return present.reply;
  }
}
