// The one next step that the model is given, however a project or a change stands.
import type { Abilities } from "../agents";
import { clockOf } from "../dates";
import { currentTask, describeFault, isHotfix, isOpen, taskRange, type Task } from "../plan/change";
import { unansweredComments } from "../rules/answers";
import { currentRuns, hasPassed, runsOf } from "../rules/evidence";
import { comparedResults } from "../rules/failures";
import { blockingFault, nextInQueue, type GateState, type ProjectState } from "../rules/gate";
import { endlessWait, inOrder, predecessorsOf } from "../rules/order";
import {
  awaitsApproval,
  awaitsSignOff,
  awaitsWaiver,
  canClose,
  type ChangeState,
  type StagedChange,
} from "../rules/phase";
import { standingAnswers, standingComments } from "../rules/review";
import type { Settings } from "../schemas/settings";
import type { ShellCall } from "../shell/effects";
import { clip, listOf, shellWord } from "../words";
import { answerText } from "./review";
import { testsText } from "./test-words";

/** What decides how a step is put to one session. */
export interface Wording {
  /** How to call the CLI: `pace`, or its path until SessionStart has put it on PATH. */
  pace: string;
  approval: Settings["approval"];
  /** What the session's agent can do. */
  can: Abilities;
  /** Set while the agent is in its own mode for planning. */
  planMode?: { exitTool: string };
  /** A folder to name for scratch files, where the denied file may be one. */
  scratch?: string;
  /** The checkout of a denied file, where that is not the session's own. */
  away?: string;
  shell?: ShellCall["dialect"];
  /** Plans from other tools that are not changes yet, newest first. */
  unbridged?: string[];
}

/** The step that the brief and `pace status` give. */
export function nextStep(projectState: ProjectState, wording: Wording): string {
  const { bound, faults, pausedUntil } = projectState;
  if (pausedUntil !== undefined) return pauseText(pausedUntil);
  if (projectState.leave)
    return `The person lets this session write ${projectState.leave === "quick" ? "one small fix" : "code"} with no plan.`;
  const fault = blockingFault(faults, bound);
  if (fault) return describeFault(fault);
  if (bound?.wait && !awaitsApproval(bound)) return waitStep(bound, projectState, wording);
  return bound ? changeStep(bound, wording) : unboundStep(projectState, wording);
}

/** For a change that comes after another: what it waits for, and what to do meanwhile. */
export function waitStep(state: StagedChange, { changes }: GateState, wording: Wording): string {
  const live = changes.map(({ change }) => change);
  const first = changes.find(({ change }) => change === predecessorsOf(state.change, live).at(-1));
  if (!first || first === state) return waitText(state);
  return `${waitText(state)} ${first.wait ? waitText(first) : turnText(first, wording)}`;
}

function waitText(state: StagedChange): string {
  return endlessWait(state)?.message ?? `${state.change.id} waits until ${state.wait?.on} is closed.`;
}

/** For a change whose turn has come. */
export function turnText(state: StagedChange, wording: Wording): string {
  const { change, stage } = state;
  const { pace, can } = wording;
  const lead = `Next is ${idAndTitle(state)}`;
  if (awaitsApproval(state)) return `${lead}, once the person approves it ${doors(can, `approve ${change.id}`)}.`;
  if (stage === "on-hold") return planStep(state, wording) ?? "";
  const task = taskToJoinBy(state);
  if (task) return `${lead}: run \`${pace} task start ${task.id}\`.`;
  return `${lead}, whose tasks are done: \`${pace} verify ${change.id}\`, then \`${pace} close ${change.id}\`.`;
}

/** Work that was sent back may have no task open. Starting a finished one then joins the change, and leaves the box. */
function taskToJoinBy({ change, stage }: StagedChange): Task | undefined {
  const finished = change.tasks.findLast(({ status }) => status === "x") ?? change.tasks.at(-1);
  return currentTask(change) ?? (stage === "executing" ? finished : undefined);
}

export function pauseText(until: number): string {
  return `The person paused the gate until ${clockOf(new Date(until))}.`;
}

/** For a session that has no change of its own. */
export function unboundStep(gateState: GateState, wording: Wording): string {
  const changes = inOrder(gateState.changes).filter(({ takenIn }) => takenIn === undefined);
  const { pace, can, unbridged = [] } = wording;
  const executing = nextInQueue(changes, gateState.checkout);
  if (executing) {
    const task = taskToJoinBy(executing)?.id ?? "";
    return `This session has no change. To work on approved ${idAndTitle(executing)}, run \`${pace} task start ${task}\`; other work needs a plan, with \`${pace} new\`.`;
  }
  const waiting = changes.find(awaitsApproval);
  const approved = waiting ? undefined : changes[0];
  if (approved?.wait) return `${waitText(approved)} Other work needs a plan, with \`${pace} new\`.`;
  if (approved) return idleChangeStep(approved, wording);
  const [plan] = unbridged;
  if (plan !== undefined) {
    const others = unbridged.length > 1 ? ` (also: ${listOf(unbridged.slice(1), 2)})` : "";
    return `No plan is approved. If this work is that plan's, run \`${pace} import ${shellWord(plan)}\`${others}; otherwise submit one with \`${pace} new\`.`;
  }
  if (!waiting)
    return `No plan is approved. Submit one with \`${pace} new\`, and end your turn for the person to approve it.`;
  const commented = standingComments(waiting).length > 0;
  const wait = commented
    ? `has the person's comments: see \`${pace} status\``
    : `waits for the person to approve it ${doors(can, `approve ${waiting.change.id}`)}`;
  return `${idAndTitle(waiting)} ${wait}. Other work needs its own plan, with \`${pace} new\`.`;
}

/** For a session with no change, beside an approved one that has nothing to execute. */
function idleChangeStep(state: StagedChange, { pace, unbridged: [plan] = [] }: Wording): string {
  const { change, stage } = state;
  const task = currentTask(change) ?? change.tasks.findLast(({ status }) => status !== "-");
  const failed = runsOf(state.record).every(hasPassed) ? "" : ", but its checks failed when they last ran";
  const standing = stage === "on-hold" ? "is on hold" : `has no open task${failed}`;
  const join =
    change.index === "/" ? `run \`${pace} task start ${task?.id ?? "T-NNN"}\`` : "ask the person to approve it again";
  const orImport = plan ? `\`${pace} import ${shellWord(plan)}\` or ` : "";
  return `This session has no change. Approved ${idAndTitle(state)} ${standing}: to write more of its code, ${join}. Other work needs a plan, with ${orImport}\`${pace} new\`.`;
}

export function idAndTitle({ change }: StagedChange): string {
  return `${change.id} "${clip(change.title, 40)}"`;
}

export function changeStep(state: ChangeState, wording: Wording): string {
  return planStep(state, wording) ?? evidenceStep(state, wording);
}

/** Undefined once the tasks are done and nothing else stands in the way. */
export function planStep(state: StagedChange, { pace, approval, can }: Wording): string | undefined {
  const { change, stage } = state;
  const { id } = change;
  if (state.record.closing) return `Closing ${id} was interrupted. Run \`${pace} close ${id}\` to finish it.`;
  const standing = standingAnswers(state).map((answer) => answerText(id, answer));
  if (standingComments(state).length > 0) return standing.join("\n");
  if (standing.length > 0) return `${standing.at(-1)} End your turn, or change the plan with \`${pace} revise\`.`;
  if (awaitsApproval(state)) {
    const why = stage === "stale" ? "has changed since it was approved" : "is not approved yet";
    if (approval === "marker")
      return `${id} ${why}. Starting a task approves it: \`${pace} task start ${currentTask(change)?.id ?? ""}\`.`;
    return `${id} ${why}. End your turn; the person approves it ${doors(can, `approve ${id}`)}.`;
  }
  if (state.wait) return waitText(state);
  if (stage === "on-hold") {
    if (change.index === "x")
      return `${id}'s index line was ticked by hand. Set it back to [/]: \`${pace} close\` ticks it.`;
    if (change.index !== "/") return `${id} is on hold: its index line is not [/]. Ask the person to approve it again.`;
    return `${id} is on hold: every open task is blocked. Ask the person, then \`${pace} task start\` one.`;
  }
  const sentBack = state.record.answers?.findLast(({ kind }) => kind === "sent-back");
  const comments = unansweredComments(state.record);
  if (sentBack && comments.length > 0) return answerText(id, { ...sentBack, comments });
  if (stage === "executing") {
    const tasks = change.tasks.filter((task) => isOpen(task) && task.status !== "!");
    const blocked = change.tasks.filter(({ status }) => status === "!").map((task) => task.id);
    const names = tasks.map((task) => task.id || clip(task.title, 30));
    const open = tasks.length > 3 && tasks.every((task) => task.id) ? clip(taskRange(names), 80) : listOf(names, 8);
    const then =
      blocked.length > 0
        ? `. Leave ${listOf(blocked, 8)}: blocked until the person answers.`
        : ` and \`${pace} verify\`.`;
    return `${id} is approved, with ${open} open. Do them, then \`${pace} task done T-NNN…\`${then}`;
  }
}

function evidenceStep(state: ChangeState, { pace, can }: Wording): string {
  const { change, evidence } = state;
  const { id } = change;
  if (canClose(state)) return `${id} is ready to file: \`${pace} close --summary TEXT\`.`;
  const why = evidence === "none" && !isHotfix(change) ? "has no checks" : "needs a sign-off";
  if (awaitsSignOff(state)) return `${id} ${why}. End your turn; the person signs it off ${doors(can, "sign-off")}.`;
  if (evidence === "failed") {
    const failed = currentRuns(state)
      .flatMap(comparedResults)
      .filter(({ outcome }) => outcome !== "passed")
      .map((result) => `\`${clip(result.command, 60)}\` (${testsText(result, "en")})`.replace(/ \(\)$/, ""));
    const next = awaitsWaiver(state)
      ? `End your turn; the person can waive it ${doors(can, "sign-off REASON")}.`
      : `Fix it and run \`${pace} verify\`. Only the person can waive a check.`;
    return `${id} failed ${listOf(failed)}. ${next}`;
  }
  if (state.uncheckedIn.length > 0)
    return `${id} also has work in ${listOf(state.uncheckedIn)}. Merge it here and run \`${pace} verify\` again, or run that there.`;
  return `${id}'s checks ${evidence === "unrun" ? "have not run" : "are out of date"}. Run \`${pace} verify\`.`;
}

/** Where the person gives an answer. */
export function doors(can: Abilities, command: string): string {
  return can.type ? `in Obsidian or with /pace ${command}` : "in Obsidian";
}
