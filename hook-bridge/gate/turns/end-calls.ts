// A call whose end never came is over at the latest when its turn or its session is.
import { sitesAt } from "../../actions/work/catch-up";
import { compareCheckout } from "../../actions/work/compare";
import { isRefusal, messageOf } from "../../protocol/refusal";
import { isLinked } from "../../store/projects/project";
import { closeCall, openCalls, type OpenCall } from "../../store/work/calls";
import type { Call } from "../call";

/** A subagent may go on working in the background after its parent's turn. */
const IS_OVER = {
  turn: ({ subagent, command }: OpenCall) => subagent === undefined && (command?.lasts ?? "turn") === "turn",
  idle: ({ command }: OpenCall) => command?.lasts !== "session",
  session: () => true,
};

/** Records what has changed, and then closes the calls that are over. Returns what went wrong, for the person. */
export function endCalls(call: Call, ended: keyof typeof IS_OVER): string | undefined {
  const { id: session, places } = call;
  const open = ownCalls(call);
  const hasChange = Object.keys(call.session.changes ?? {}).length > 0;
  const here = hasChange || open.length > 0 ? call.active() : undefined;
  const elsewhere = open
    .flatMap(({ edits, command }) => command?.checkouts ?? edits.map(({ intended }) => intended.checkout))
    .filter((checkout) => checkout !== here?.checkout);
  try {
    const sites = [...(here && isLinked(here.project) ? [here] : []), ...sitesAt(places, elsewhere)];
    for (const site of sites) compareCheckout(site, { session });
    for (const each of open.filter(IS_OVER[ended])) closeCall(places, each);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return `PACE: ${messageOf(error)}`;
  }
}

/** The person has refused the latest call, so it never ran: what changed while it waited is not its doing. */
export function dropRefusedCall(call: Call): void {
  const [latest] = ownCalls(call)
    .filter(({ subagent, command }) => subagent === call.caller.subagent && (command?.lasts ?? "turn") === "turn")
    .sort((one, other) => other.at - one.at);
  if (latest) closeCall(call.places, latest);
}

function ownCalls({ id, places }: Call): OpenCall[] {
  return openCalls(places).filter(({ session }) => session === id);
}
