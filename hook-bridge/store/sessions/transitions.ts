// Every way in which a session's state changes. Nothing else writes a session's journal.
import type { AgentProfile } from "../../protocol/agents";
import type { Leave, Session } from "../../protocol/schemas/session";
import { appendJournal, lastEntryHas, sizeOf } from "../files/journal";
import { writeDisposable } from "../files/json-file";
import type { Places } from "../projects/places";
import { clientProcess } from "./processes";
import { patched, readSession, sessionPath } from "./sessions";

const COMPACT_FROM_BYTES = 2048;
const MOST_SUBMITTED = 30;

/** What a hook knows of the session that ran it. `client` is the agent's process. */
export interface Heard {
  agent: AgentProfile;
  client: number | undefined;
  attended: boolean;
  background: boolean;
}

/** Where a session works, and the folder that it was started in. */
type Whereabouts = Pick<Session, "checkout" | "startedIn">;

/** Without an ID, as for a person at a terminal, every transition does nothing. */
export function sessionOf(places: Places, id: string | undefined, heard?: Heard): SessionTransitions {
  return new SessionTransitions(places, id, heard);
}

export class SessionTransitions {
  constructor(
    private readonly places: Places,
    private readonly id: string | undefined,
    private readonly heard: Heard | undefined,
  ) {}

  locate(where: Whereabouts): void {
    this.#append(where);
  }

  /** The model no longer has what it was told once, so it may be told again. */
  start(project: string, { compacted, onPath }: { compacted: boolean; onPath: boolean }): void {
    const session = this.#read();
    if (session.said?.length) this.#rewrite({ ...session, said: [] });
    const bound = session.project !== undefined && session.changes?.[session.project] !== undefined;
    const state = compacted ? "working" : "waiting";
    this.#append({ project: bound ? session.project : project, state, note: "", onPath });
  }

  /** A turn that the person broke off had no Stop, and is not to be forced on them in the next. */
  startTurn({ carriesOn }: { carriesOn: boolean }): void {
    const session = this.#read();
    // No tool of the session is appending to the journal now, so it can be folded into one line.
    if (this.id && sizeOf(sessionPath(this.places, this.id)) > COMPACT_FROM_BYTES + JSON.stringify(session).length) {
      this.#rewrite(session);
    }
    const resumed = carriesOn || session.state === "interrupted";
    this.#append({
      state: "working",
      turnBegan: Date.now(),
      ...(session.note && { note: "" }),
      ...(session.error && { error: "" }),
      ...(session.edited && !resumed && { edited: false, blocks: 0 }),
    });
  }

  endTurn({ awaitsPerson }: { awaitsPerson: boolean }): void {
    this.#append({
      state: "waiting",
      ...(this.#read().edited && { edited: false, blocks: 0 }),
      ...(awaitsPerson && { awaiting: true }),
    });
  }

  /** It has blocked a task on the person, so Stop lets it go unless it writes more code. */
  blockTask(): void {
    this.#append({ edited: false, blocks: 0 });
  }

  holdTurn(): void {
    this.#append({ blocks: (this.#read().blocks ?? 0) + 1 });
  }

  /** Stop lets the session go with work left. `note` is for its next turn. */
  giveUp(note: string): void {
    this.#append({ state: "waiting", edited: false, blocks: 0, note });
  }

  failTurn(project: string, error: string): void {
    this.#append({ project, state: "interrupted", error });
  }

  forgetFailure(): void {
    if (this.#read().error) this.#append({ error: "" });
  }

  /** The person has broken the turn off. */
  interruptTurn(): void {
    if (this.#read().project !== undefined) this.#append({ state: "waiting" });
  }

  /** It has begun or ceased to ask something. A prompt of its own shows that it is `inTurn`. */
  noteAsks({ inTurn } = { inTurn: false }): void {
    this.#append({ asked: Date.now(), ...(inTurn && { state: "working" }) });
  }

  editPlan(): void {
    this.#append({ editedPlan: Date.now() });
  }

  /** Its change stays, for a session that is resumed. */
  end(): void {
    this.endLeave();
    this.#append({ state: "ended" });
  }

  startLeave(leave: Leave): void {
    this.#append({ leave, project: leave.project });
  }

  /** With a `kind`, only a leave of that kind. */
  endLeave(kind?: Leave["kind"]): void {
    const { leave } = this.#read();
    const now = Date.now();
    if (leave && leave.until > now && (kind ?? leave.kind) === leave.kind)
      this.#append({ leave: { ...leave, until: now } });
  }

  /** A session with no live change `joins` the hotfix, and so hears if that is sent back. */
  fileUnplanned(project: string, filed: NonNullable<Session["filed"]>, { joins }: { joins: boolean }): void {
    this.#append({ filed, ...(joins && joining(project, filed.id)) });
  }

  /** It has written under no change, in a project that its turn's end must then look at. */
  writeUnplanned(project: string): void {
    this.#append({ project, state: "working" });
  }

  noteUndo(change: string): void {
    this.#append({ undid: change });
  }

  join(project: string, change: string): void {
    this.#append(joining(project, change));
  }

  followProject(from: string, to: string): void {
    const { project, leave, changes: { [from]: change, ...others } = {}, ...rest } = this.#read();
    if (project !== from && leave?.project !== from && change === undefined) return;
    this.#rewrite({
      ...rest,
      project: project === from ? to : project,
      leave: leave?.project === from ? { ...leave, project: to } : leave,
      changes: change === undefined ? others : { ...others, [to]: change },
    });
  }

  followChange(project: string, from: string, to: string): void {
    const { changes, earlier, undid } = this.#read();
    if (changes?.[project] !== from) return;
    this.#append({
      changes: { [project]: to },
      earlier,
      ...(undid === from && { undid: to }),
    });
  }

  /** Unless it `joins` the plan, it goes on with the change that it has. */
  submitPlan(project: string, change: string, { joins } = { joins: true }): void {
    const submitted = [...(this.#read().submitted ?? []), `${project}/${change}`].slice(-MOST_SUBMITTED);
    this.#append({ submitted, ...(joins && { ...joining(project, change), awaiting: true, edited: false }) });
  }

  revisePlan(project: string, change: string, { needsApproval }: { needsApproval: boolean }): void {
    this.#append({ ...joining(project, change), awaiting: needsApproval });
  }

  writeCode(project: string, change: string): void {
    this.#append({ ...joining(project, change), state: "working", edited: true, awaiting: false });
  }

  /** `waiter` names the one process that may wake the session. */
  startWaiting(waiter: string, { awaitsPerson }: { awaitsPerson: boolean }): void {
    this.#append({ waiter, ...(awaitsPerson && { awaiting: true }) });
  }

  /** The session has its answer, or has gone back to work, and is not to be woken. */
  stopWaiting(): void {
    this.#append({ awaiting: false });
  }

  /** It has been given an answer. It may have to wait for another, or owe replies, which Stop holds it to. */
  hear({ awaitsPerson, owesReplies = false }: { awaitsPerson: boolean; owesReplies?: boolean }): void {
    this.#append({ awaiting: awaitsPerson, ...(owesReplies && { edited: true }) });
  }

  wake(): void {
    this.#append({ waiter: "", state: "working" });
  }

  /** The agent could not be woken after all, so it hears `news` with its next prompt. */
  missWake(news: string): void {
    this.#append({ state: "waiting", note: news });
  }

  beginChecks({ alone }: { alone: boolean }): void {
    this.#append({ checksBegan: alone ? Date.now() : 0 });
  }

  expectErrands(outbox: string, errandsDue: string[]): void {
    this.#append({ outbox, errandsDue });
  }

  showPlanDialog(project: string, planFile: string): void {
    this.#append({ project, state: "waiting", planFile });
  }

  answerPlanDialog(): void {
    this.#append({ state: "working" });
  }

  acceptPlanDialog({ approved }: { approved: boolean }): void {
    this.#append({ state: "working", planFile: "", awaiting: !approved });
  }

  /** The next brief gives it back. */
  keepThroughCompaction(snapshot: string): void {
    this.#append({ snapshot });
  }

  /** A command that submits a plan is about to run, or has read who ran it. */
  expectPlan({ fromSubagent }: { fromSubagent: boolean }): void {
    if (fromSubagent !== (this.#read().subagentPlan ?? false)) this.#append({ subagentPlan: fromSubagent });
  }

  /** True if the model did not have this text of a plan in its context until now. */
  learnPlan(key: string): boolean {
    return this.hint(`plan ${key}`);
  }

  /** True the first time that it is asked for this hint. */
  hint(key: string): boolean {
    if (this.#read().said?.includes(key)) return false;
    this.#append({ said: [key] });
    return true;
  }

  #read(): Session {
    return readSession(this.places, this.id);
  }

  /** Appends only what is news, so that most hooks write nothing. */
  #append(patch: Session): void {
    if (!this.id) return;
    const path = sessionPath(this.places, this.id);
    // Each of a run of edits has the same to say.
    if (!this.heard && lastEntryHas(path, patch)) return;
    const session = this.#read();
    const news = { ...patch, ...this.#newClient(session) };
    if (JSON.stringify(patched(session, news)) === JSON.stringify(patched(session, {}))) return;
    const { agent } = this.heard ?? {};
    appendJournal(path, {
      ...news,
      agent: agent && { id: agent.id, name: agent.name, can: agent.can },
      at: Date.now(),
    });
  }

  /** A session that is resumed has another process. */
  #newClient({ client: known }: Session): Session {
    if (!this.heard || (known && known.pid === this.heard.client)) return {};
    const { client, attended, background } = this.heard;
    return { client: { ...clientProcess(client), attended, background } };
  }

  #rewrite(session: Session): void {
    if (this.id) writeDisposable(sessionPath(this.places, this.id), session);
  }
}

function joining(project: string, change: string): Session {
  return { project, changes: { [project]: change } };
}
