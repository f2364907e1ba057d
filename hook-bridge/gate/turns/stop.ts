import { existsSync } from "node:fs";
import { reviewInvitation } from "../../actions/wording";
import { changeStep, planStep } from "../../protocol/messages/next-step";
import { currentTask, isHotfix } from "../../protocol/plan/change";
import { isLifted } from "../../protocol/rules/gate";
import { awaitsApproval, awaitsPerson, canWaive, type StagedChange } from "../../protocol/rules/phase";
import { overriddenEdits } from "../../protocol/rules/review";
import { asksQuestion, filesItself, leavesWork, MOST_BLOCKS } from "../../protocol/rules/stop";
import { withPhases } from "../../store/changes/changes";
import { isFlagged } from "../../store/changes/closed";
import { log } from "../../store/projects/log";
import type { Project } from "../../store/projects/project";
import { removeDialog } from "../../store/sessions/dialogs";
import { logPath } from "../../store/work/work-log";
import type { Call } from "../call";
import { syncDevices } from "../devices/sync";
import { lateErrands } from "../sandbox/errands";
import { deny, PASS, tell, type Verdict } from "../verdict";
import { keepClosingQuestion } from "./asks";
import { endCalls } from "./end-calls";
import { locateSession } from "./locate";

export interface TurnEnd {
  lastMessage: string;
  /** A background task is still running, and will start another turn. */
  busy: boolean;
}

/** A denial holds the turn open. Any error here lets the session go: a block is given only once it has been counted. */
export async function turnEnds(first: Call, end: TurnEnd): Promise<Verdict> {
  const unrecorded = endCalls(first, end.busy ? "turn" : "idle");
  await lateErrands(first);
  const call = first.afresh();
  const verdict = await verdictOn(call, end);
  await syncDevices(call);
  return unrecorded ? { ...verdict, message: [unrecorded, verdict.message].filter(Boolean).join("\n") } : verdict;
}

async function verdictOn(call: Call, { lastMessage, busy }: TurnEnd): Promise<Verdict> {
  const { id, session } = call;
  const project = call.sessionProject();
  if (!project || !id) return PASS;
  if (session.planFile) removeDialog(project, id);

  // A hotfix is filed even by a turn that only answers the question of the one before.
  const change = session.changes?.[project.name];
  const gateState =
    session.edited || (change !== undefined && isHotfix({ id: change })) ? call.gateState(project) : undefined;
  const staged = gateState?.bound;
  const excused = !session.edited || !gateState || call.teammate || isLifted(gateState);
  const asks = asksQuestion(lastMessage);
  const filesHotfix = staged !== undefined && filesItself(staged) && !asks && !busy && !call.teammate;
  const { wording } = call;
  // Open tasks are known without a look at the code.
  if (staged?.stage === "executing" && !excused && !asks && !filesHotfix) {
    return busy ? PASS : block(call, project, staged, planStep(staged, wording) ?? "");
  }

  if (!busy && session.leave) call.transitions.endLeave("quick");
  const unplanned = !busy && existsSync(logPath(project, "unplanned", id));
  const filing = filesHotfix || unplanned ? await import("./file-small-work") : undefined;
  const filed = await filing?.fileSmallWork(project, id, { hotfix: filesHotfix, can: call.agent.can });
  // Filing may have given the session another change.
  const present = filing ? call.afresh() : call;
  const isConcerned = session.edited || session.awaiting || filing;
  const state = isConcerned ? withPhases(project, call.settings, present.gateState(project)).bound : undefined;
  if (state && !excused && leavesWork(state, lastMessage)) {
    return busy ? PASS : block(call, project, state, changeStep(state, wording), canWaive(state));
  }

  const waits = state !== undefined && awaitsPerson(state);
  keepClosingQuestion(call, lastMessage);
  locateSession(call, project);
  call.transitions.endTurn({ awaitsPerson: waits });
  // Work that was filed just now has had its flags told.
  const flagged = state ? state.work.flags.length > 0 : !filed && change !== undefined && isFlagged(project, change);
  const submitted = session.submitted?.length ?? 0;
  const changes = isConcerned || submitted > 0 ? present.gateState(project).changes : [];
  const hasOtherPlan = submitted > 1 && changes.some(awaitsApproval);
  const handedOver =
    waits || flagged || hasOtherPlan || changes.some(overriddenEdits)
      ? await (await import("./hand-over")).handOver(present, project, state)
      : undefined;
  return tell(undefined, [filed, handedOver].filter(Boolean).join("\n") || undefined);
}

function block(call: Call, project: Project, state: StagedChange, step: string, hasFailed = false): Verdict {
  const { places, id: session } = call;
  const change = state.change.id;
  const blocks = (call.session.blocks ?? 0) + 1;

  if (blocks > MOST_BLOCKS) {
    const message = `Stop let the session go with ${change} unfinished, after ${MOST_BLOCKS} blocks.`;
    const note = `PACE: The last turn ended with work left. ${step}`;
    call.transitions.giveUp(note);
    log(places, project, { kind: "release", message, change, session });
    return tell(undefined, `PACE: ${message} ${reviewInvitation(project, change) ?? ""}`.trimEnd());
  }
  call.transitions.holdTurn();
  log(places, project, { kind: "block", message: step, change, session });
  const { tasks } = state.change;
  const task = (currentTask(state.change) ?? tasks.at(-1))?.id ?? "T-NNN";
  const ask = state.stage === "executing" ? "end with a question to them, or " : "";
  // A blocked task would keep the person from waiving the failure.
  const stuck = hasFailed
    ? "\nIf it is not yours to fix, say why, and end with the question whether the person waives it."
    : `\nIf you need the person first, ${ask}run \`pace task block ${task} --reason TEXT\` and end your turn.`;
  const last = blocks === MOST_BLOCKS ? " If you cannot finish, tell the person what is left." : "";
  return deny(`PACE: ${step}${stuck}${last}`);
}
