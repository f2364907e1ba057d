import { refusal } from "../../protocol/refusal";
import { NO_SESSION_TO_STOP } from "../../protocol/refusals/starting";
import type { SessionView } from "../../protocol/views/sessions";
import type { StartingView, Target, Way } from "../../protocol/views/starting";
import { agentNamed } from "../../agents/all";
import type { Places } from "../../store/projects/places";
import { changeStarting, readStarting } from "../../store/sessions/starting";
import { sessionViews } from "../../store/sessions/views";
import { findProject } from "../find-project";
import { findClient, startableAgents } from "./clients";
import { settleOutputs } from "./outputs";
import { advanceQueues, beingHandedOut, switchQueue } from "./queue";
import { carryOn, startRequest, type NewRequest } from "./work";

/** Only the plugin leads here, after a click. The `pace` command and the hooks start nothing. */
export type StartingActions = {
  readStarting(): Promise<StartingView>;
  /** The person has read what starting this agent means, and chosen it. */
  chooseAgent(agent: string): Promise<void>;
  setMostAtOnce(most: number): Promise<void>;
  /** These two resolve once the session's first hook has run. */
  startRequest(project: string, request: NewRequest): Promise<void>;
  carryOn(project: string, target: Target, agent: string): Promise<Exclude<Way["kind"], "held">>;
  stopSession(project: string, session: string): Promise<void>;
  terminalCommand(project: string, session: string): Promise<{ command: string; whileRunning: boolean }>;
  switchQueue(project: string, agent: string | undefined): Promise<void>;
  /** Takes note of the turns that have ended, and starts what is next in each queue. */
  advanceQueues(): Promise<void>;
};

export function startingActions(places: Places): StartingActions {
  const inBackground = (project: string, id: string): SessionView => {
    const session = sessionViews(findProject(places, project)).find((each) => each.id === id);
    if (!session?.background || session.state === "gone") throw refusal(NO_SESSION_TO_STOP);
    return session;
  };
  // Each step must see the start that the one before it has made.
  let advancing = Promise.resolve();
  const advance = (): Promise<void> => settleOutputs(places).then(() => advanceQueues(places));
  return {
    async readStarting() {
      const { agreed, ...starting } = readStarting(places);
      const launching = [...starting.launching, ...beingHandedOut];
      return { ...starting, launching, agents: await startableAgents(places, agreed) };
    },
    chooseAgent: (agent) =>
      changeStarting(places, (starting) => {
        starting.agreed = [...new Set([agentNamed(agent).id, ...starting.agreed])];
      }),
    setMostAtOnce: (most) => changeStarting(places, (starting) => void (starting.most = most)),
    startRequest: (project, request) => startRequest(findProject(places, project), request),
    carryOn: (project, target, agent) => carryOn(findProject(places, project), target, agent),
    async stopSession(project, id) {
      const session = inBackground(project, id);
      const { client, program } = await findClient(places, session.agentId);
      await client.stop(program, session);
    },
    async terminalCommand(project, id) {
      const client = await agentNamed(inBackground(project, id).agentId).client();
      const { args, whileRunning } = client.opening(id);
      return { command: [client.program, ...args].join(" "), whileRunning };
    },
    switchQueue: (project, agent) => switchQueue(findProject(places, project), agent),
    advanceQueues: () => (advancing = advancing.then(advance, advance)),
  };
}
