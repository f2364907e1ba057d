import { Component, type App } from "obsidian";
import { ofKind } from "../../hook-bridge/protocol/devices/note-text";
import type { Computer, DeviceRequest, Pairing, Statement } from "../../hook-bridge/protocol/devices/notes";
import { requestHash, oneTimeValue, sign } from "../../hook-bridge/protocol/devices/signing";
import { REASONS } from "../../hook-bridge/protocol/views/needs";
import { Listeners } from "../listeners";
import { createIdentity, readIdentity, type Identity } from "./identity";
import { Outbox, type Sent, type Subject } from "./outbox";
import { TEXT } from "./strings";
import { pathOf, SyncedNotes } from "./synced-notes";

type Said = Pick<Statement, "verdict" | "reason" | "task" | "answers">;

/** This Obsidian as a device: what other computers ask of it, and its answers. */
export class ThisDevice extends Component {
  /** False until the first reading is in. */
  ready = false;
  /** Undefined until it first asks to be paired. */
  identity: Identity | undefined;
  readonly outbox: Outbox;
  private readonly notes: SyncedNotes;
  private readonly listeners = new Listeners();

  constructor(private readonly app: App) {
    super();
    this.outbox = new Outbox(app, () => this.listeners.tell());
    this.notes = this.addChild(new SyncedNotes(app, () => this.notesChanged()));
  }

  start(): Promise<void> {
    this.identity = readIdentity(this.app);
    return this.notes.start();
  }

  subscribe(listener: () => void): () => void {
    return this.listeners.add(listener);
  }

  /** Those that it is paired with. */
  computers(): Computer[] {
    return ofKind(this.notes.all(), "computer").filter(({ devices }) => devices.some((id) => id === this.identity?.id));
  }

  /** Those that are open and have arrived, the most pressing first. */
  requests(): DeviceRequest[] {
    const computers = this.computers();
    return ofKind(this.notes.all(), "request")
      .filter((request) =>
        computers.some(({ id, requests }) => id === request.computer && requests.includes(request.id)),
      )
      .sort((one, other) => REASONS.indexOf(one.reason) - REASONS.indexOf(other.reason));
  }

  /** Those with no answer, or with one that was refused. */
  needs(): DeviceRequest[] {
    return this.requests().filter((request) => {
      const sent = this.answerTo(request);
      return !sent || (sent.outcome !== undefined && sent.outcome.result !== "received");
    });
  }

  /** How many requests are announced, and not here yet. */
  arriving(): number {
    const announced = this.computers().flatMap(({ requests }) => requests);
    return (
      announced.filter((id) => !this.notes.unreadable.has(pathOf({ kind: "request", id }))).length -
      this.requests().length
    );
  }

  /** A computer has written what this release cannot read. */
  isOutdated(): boolean {
    return this.identity !== undefined && this.notes.unreadable.size > 0;
  }

  answerTo({ id }: DeviceRequest): Sent | undefined {
    return this.outbox.sent.find(({ request }) => request === id);
  }

  /** Its own pairing notes. The computer that confirms one takes it away. */
  asking(): Pairing[] {
    return ofKind(this.notes.all(), "pairing").filter(({ publicKey }) => publicKey === this.identity?.publicKey);
  }

  /** The keys are made once, so that asking a second computer does not unpair the first. */
  async askToPair(wantedName: string): Promise<void> {
    const { name, publicKey } = (this.identity ??= await createIdentity(this.app, wantedName));
    await this.notes.add({ kind: "pairing", id: oneTimeValue(), name, publicKey });
  }

  async stopAsking(): Promise<void> {
    for (const note of this.asking()) await this.notes.remove(note);
  }

  /** `shown` is the very request that is on the screen. Its drafted comments go with all but the answer to a task. */
  async answer(shown: DeviceRequest, said: Said): Promise<void> {
    const { computer, project, change } = shown;
    const about = { computer, project, change, request: shown.id, shown: await requestHash(shown) };
    await this.send({ ...about, comments: said.task ? [] : this.outbox.drafts(shown), ...said }, shown.plan.title);
  }

  askToStart(said: Pick<Statement, keyof Subject | "reason" | "start">, title: string): Promise<void> {
    return this.send({ ...said, verdict: "start", request: oneTimeValue(), shown: "", comments: [] }, title);
  }

  onunload(): void {
    this.listeners.clear();
  }

  private async send(said: Omit<Statement, "id" | "device">, title: string): Promise<void> {
    if (!this.identity) throw new Error(TEXT.notPaired);
    const statement: Statement = { id: oneTimeValue(), device: this.identity.id, ...said };
    await this.notes.add({ kind: "answer", ...statement, signature: await sign(statement, this.identity.privateKey) });
    this.outbox.add({ ...statement, title, at: Date.now() });
  }

  private notesChanged(): void {
    this.ready = true;
    this.outbox.settle(ofKind(this.notes.all(), "computer"));
    this.listeners.tell();
  }
}
