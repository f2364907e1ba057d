// Gives a session what the person has said since it last heard.
import { unlessRefused } from "../../protocol/refusal";
import { ifWritable } from "../../store/files/disk";
import { hasLetters, lettersFor, type WaitingLetter } from "../../store/sessions/inbox";
import type { Call } from "../call";
import type { Verdict } from "../verdict";
import { deliver } from "./deliver";

/** A subagent shares its parent's session, and leaves the letters to the parent. */
export function takeNews(call: Call, told = ""): string | undefined {
  const { id, places } = call;
  if (!id || call.caller.subagent !== undefined || !hasLetters(places)) return undefined;
  const { project = "", changes } = call.session;
  const own = lettersFor(places, { session: id }).map(({ path }) => path);
  // One in the background was started for its own work, and leaves what is kept about another change.
  const isFor = ({ path, joins, plan }: WaitingLetter): boolean =>
    !call.caller.background || own.includes(path) || [undefined, changes?.[project]].includes(joins ?? plan);
  const letters = lettersFor(places, { session: id, project: call.teammate ? undefined : project }).filter(isFor);
  return letters.length > 0 ? deliver(call, letters, told) : undefined;
}

/** For the verdict on a prompt or a tool call. */
export function withNews(call: Call, verdict: Verdict): Verdict {
  const field = verdict.decision === "deny" ? "reason" : "context";
  const news = unlessBroken(() => takeNews(call, verdict[field]));
  return news ? { ...verdict, [field]: [verdict[field], `PACE: ${news}`].filter(Boolean).join("\n") } : verdict;
}

/** A file that cannot be read is no news: it may be in the middle of being saved, and else the gate reports it. */
export function unlessBroken<Value>(read: () => Value): Value | undefined {
  return unlessRefused(() => ifWritable(read));
}
