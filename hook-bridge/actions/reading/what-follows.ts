import { turnText } from "../../protocol/messages/next-step";
import { belongsTo, isAtWork, nextInQueue } from "../../protocol/rules/gate";
import { inOrder } from "../../protocol/rules/order";
import { readGateState } from "../../store/changes/changes";
import { orderFaults } from "../../store/changes/order";
import type { Site } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { readSession } from "../../store/sessions/sessions";
import { plainWording } from "../wording";

/** What is said once the change `id` is filed: those that it leaves stranded, and whose turn it is. */
export function whatFollows({ project, checkout }: Site, id: string, session: string | undefined): string[] {
  const [settings, present] = [readSettings(project.places), readSession(project.places, session)];
  const gateState = readGateState(project, settings, present);
  const { changes } = gateState;
  const successors = inOrder(changes).filter(({ change }) => change.after?.id === id);
  const freed = successors.filter(({ wait }) => !wait);
  const here = changes.filter((state) => belongsTo(state, checkout));
  const next = nextInQueue(freed) ?? nextInQueue(here) ?? freed[0];
  const stranded = orderFaults(project, successors).map(({ message }) => message);
  return next && !isAtWork(gateState) ? [...stranded, turnText(next, plainWording(settings, present))] : stranded;
}
