// What the store knows of each change, joined with what the artifacts say.
import { join, resolve } from "node:path";
import type { Change, Fault } from "../../protocol/plan/change";
import { isRefusal, stated, statementOf } from "../../protocol/refusal";
import { CLOSED_ID } from "../../protocol/refusals/faults";
import { DELETE_AND_APPROVE } from "../../protocol/refusals/files";
import { evidenceOf } from "../../protocol/rules/evidence";
import type { GateState, ProjectState } from "../../protocol/rules/gate";
import { leaveIn } from "../../protocol/rules/leave";
import { withWaits } from "../../protocol/rules/order";
import { isPausedAhead } from "../../protocol/rules/pause";
import { stageOf, withPhase, type StagedChange } from "../../protocol/rules/phase";
import type { SentComment } from "../../protocol/schemas/answer";
import { changeRecordSchema, type ChangeRecord } from "../../protocol/schemas/change-record";
import type { Session } from "../../protocol/schemas/session";
import type { Settings } from "../../protocol/schemas/settings";
import type { WorkSummary } from "../../protocol/schemas/summary";
import { isFolder, PLATFORM } from "../files/disk";
import { writeJson } from "../files/durable";
import { readJson } from "../files/json-file";
import { withEachComment, withQuotes, withReferences } from "../files/quotes";
import { artifactPath, loadBoard } from "../projects/artifacts";
import type { Project } from "../projects/project";
import { checkoutsIn, logHasFile, logPath } from "../work/work-log";
import { LoggedChange } from "./checked-content";
import { checkoutFacts } from "./checkout-facts";
import { endingOf, hasHadTurn, orderFaults } from "./order";
import { presentFlags } from "./present-flags";
import { faultsOfRules } from "./rule-facts";
import { isStillApproved } from "./still-approved";
import { lastSummaryOf, summaryOf } from "./summary";

export function recordPath({ store }: Project, id: string): string {
  return join(store, "changes", `${id}.json`);
}

/** The plan as it was last submitted. It is apart from the record, which the gate reads on every call. */
export function submittedPath({ store }: Project, id: string): string {
  return join(store, "submitted", `${id}.json`);
}

export function readChangeRecord(project: Project, id: string): ChangeRecord {
  const record = readJson(recordPath(project, id), changeRecordSchema, stated(DELETE_AND_APPROVE, { id })) ?? {};
  return withEachComment(record, (comment: SentComment) => withQuotes(project.places.data, comment));
}

export function writeChangeRecord(project: Project, id: string, record: ChangeRecord): void {
  const stored = withEachComment(record, (comment: SentComment) => withReferences(project.places.data, comment));
  writeJson(recordPath(project, id), stored);
}

/** A project as `session` finds it, with each change's phase. That takes a look at the code. */
export function readProjectState(project: Project, settings: Settings, session: Session = {}): ProjectState {
  return withPhases(project, settings, readGateState(project, settings, session));
}

/** The same phases, for a reader that shows no work. Until a change's tasks are done, its phase needs no fresh diff. */
export function readPhases(project: Project, settings: Settings, session: Session): ProjectState {
  return withPhases(project, settings, readGateState(project, settings, session), ({ stage, change }) =>
    stage === "executing" ? lastSummaryOf(project, change.id) : summaryOf(project, settings, change),
  );
}

export function withPhases(
  project: Project,
  settings: Settings,
  gateState: GateState,
  workOf = ({ change }: StagedChange): WorkSummary => summaryOf(project, settings, change),
): ProjectState {
  const { changes: staged, bound, ...rest } = gateState;
  const changes = staged.map((each) => {
    const { change, record } = each;
    const work = workOf(each);
    const facts = checkoutFacts(new LoggedChange(project, change), work.checkoutsWithWork);
    const checkouts = [...new Set([...each.checkouts, ...work.checkoutsWithWork])];
    const evidence = evidenceOf(change, record, facts);
    const flags = [...work.flags, ...presentFlags(project, { ...evidence, record, work })];
    return withPhase({ ...each, checkouts }, { ...work, flags }, evidence, settings);
  });
  const faults = [...rest.faults, ...faultsOfRules(project, staged)];
  return { ...rest, faults, changes, bound: changes.find(({ change }) => change === bound?.change) };
}

/** A project as `session` finds it, without reading any code. */
export function readGateState(project: Project, settings: Settings, session: Session = {}): GateState {
  const board = loadBoard(project);
  const faults = board.faults.map((fault): Fault => {
    return { ...fault, file: artifactPath(project, fault.file === "task.md" ? "task.md" : "implementation_plan.md") };
  });
  const recordOf = (change: Change): ChangeRecord => {
    const { id } = change;
    try {
      return readChangeRecord(project, id);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      faults.push({ file: id, change: id, ...statementOf(error), blocking: true });
      return {};
    }
  };
  const isBound = board.changes.some(({ id }) => id === session.changes?.[project.name]);
  const staged = board.changes.map((change): StagedChange => {
    const record = recordOf(change);
    const joined = record.checkouts?.map((checkout) => resolve(project.root, checkout)) ?? [];
    // Where it has written matters only to a session that may yet join it, which spares the others a long log.
    const written = isBound ? [] : checkoutsIn(logPath(project, "changes", change.id));
    const checkouts = [...new Set([...joined, ...written])];
    const stage = stageOf(change, record, project.root, settings.approval, (plan) =>
      isStillApproved(project, plan, change),
    );
    const isBegun = written.length > 0 || change.tasks.some(({ status }) => status === "/" || status === "x");
    const others = project.foundIn === undefined || checkouts.includes(project.foundIn) ? [] : checkouts;
    const takenIn = others.find((checkout) => (isBegun || checkout !== project.root) && isFolder(checkout));
    return { change, record, checkouts, stage, takenIn };
  });
  const changes = withWaits(staged, {
    endingOf: (id) => endingOf(project, id, recordPath(project, id)),
    hasHadTurn: (change) => hasHadTurn(project, change),
  });
  faults.push(...orderFaults(project, changes));
  // Another computer may close a change of the same ID, which ends no approval here.
  for (const fault of faults.filter(({ sentence }) => sentence?.code === CLOSED_ID.code))
    fault.blocking = !changes.some(({ change, record }) => change.id === fault.change && record.receipt);
  const bound = changes.find(({ change }) => change.id === session.changes?.[project.name]);
  return {
    changes,
    faults,
    bound,
    checkout: project.foundIn,
    hasWritten: (id, file) => logHasFile(logPath(project, "changes", id), file),
    pausedUntil: pausedUntil(project),
    leave: leaveIn(session, project.name, Date.now())?.kind,
    scope: settings.scope,
    platform: PLATFORM,
  };
}

export function pausedUntil({ entry }: Project): number | undefined {
  const now = Date.now();
  return entry?.pausedUntil !== undefined && entry.pausedUntil > now && !isPausedAhead(entry, now)
    ? entry.pausedUntil
    : undefined;
}
