// What the person has written on this device. It is kept until a computer says that it has received it.
import type { App } from "obsidian";
import * as z from "zod/mini";
import {
  outcomeSchema,
  statementSchema,
  type Computer,
  type DeviceComment,
  type Statement,
} from "../../hook-bridge/protocol/devices/notes";
import { isAnotherPlan, partsOf, type PlanWords } from "../../hook-bridge/protocol/plan/plan-parts";

const KEY = "pace-control:device-outbox";
const MOST_SENT = 8;

const sentSchema = z.extend(statementSchema, { title: z.string(), at: z.number(), outcome: z.optional(outcomeSchema) });
export type Sent = z.infer<typeof sentSchema>;

const storedSchema = z.object({
  sent: z.array(sentSchema),
  drafts: z.record(z.string(), statementSchema.shape.comments),
  /** When the change behind each key was made, as its computer last said. */
  created: z._default(z.record(z.string(), z.optional(z.number())), {}),
  /** The parts of the plan that each key's comments are about. One that is typed by hand has no time of making. */
  parts: z._default(z.record(z.string(), z.optional(z.array(z.string()))), {}),
});

/** A change on one computer, whichever request is open for it. */
export type Subject = Pick<Statement, "computer" | "project" | "change">;

/** With its plan, where a request shows one. A revision has an `earlier` one, and keeps the comments. */
type Shown = Subject & { plan?: PlanWords; earlier?: PlanWords };

export function subjectKey({ computer, project, change }: Subject): string {
  return `${computer}/${project}/${change}`;
}

export class Outbox {
  private readonly stored: z.infer<typeof storedSchema>;

  constructor(
    private readonly app: App,
    private readonly changed: () => void,
  ) {
    this.stored = storedSchema.safeParse(app.loadLocalStorage(KEY)).data ?? {
      sent: [],
      drafts: {},
      created: {},
      parts: {},
    };
  }

  /** The latest first. */
  get sent(): Sent[] {
    return this.stored.sent;
  }

  drafts(subject: Shown): DeviceComment[] {
    const key = subjectKey(subject);
    const parts = subject.earlier ? undefined : this.stored.parts[key];
    return subject.plan && parts && isAnotherPlan(subject.plan, parts) ? [] : (this.stored.drafts[key] ?? []);
  }

  keepDrafts(subject: Shown, comments: DeviceComment[]): void {
    const { drafts, parts } = this.stored;
    const key = subjectKey(subject);
    drafts[key] = comments;
    if (subject.plan) parts[key] = partsOf(subject.plan);
    if (comments.length === 0) for (const kept of [drafts, parts]) delete kept[key];
    this.save();
  }

  /** The words of the last such answer, unless it has counted or may still arrive. They are offered for the next try. */
  refusedWords(like: Subject & Pick<Statement, "verdict" | "task">): string | undefined {
    const { outcome, reason } =
      this.sent.find(
        (sent) => subjectKey(sent) === subjectKey(like) && sent.verdict === like.verdict && sent.task === like.task,
      ) ?? {};
    return outcome && outcome.result !== "received" ? reason : undefined;
  }

  /** One that is still on its way is never dropped to make room. */
  add(sent: Sent): void {
    const others = this.sent.filter(({ request }) => request !== sent.request);
    this.stored.sent = [sent, ...others].filter(({ outcome }, index) => index < MOST_SENT || !outcome);
    this.save();
  }

  /** Takes in what the computers have said of the answers, and of their changes. */
  settle(computers: Computer[]): void {
    for (const computer of computers) this.followRenames(computer);
    this.forgetDeleted(computers);
    for (const sent of this.sent.filter(({ outcome }) => outcome?.result !== "received")) {
      const outcome = computers
        .find(({ id }) => id === sent.computer)
        ?.outcomes.find(({ answer }) => answer === sent.id);
      if (!outcome || outcome.at === sent.outcome?.at) continue;
      sent.outcome = outcome;
      const delivered = outcome.result === "received" ? sent.comments.map((each) => JSON.stringify(each)) : [];
      this.keepDrafts(
        sent,
        this.drafts(sent).filter((each) => !delivered.includes(JSON.stringify(each))),
      );
    }
  }

  private followRenames({ id: computer, renamed = [] }: Computer): void {
    for (const { from, to } of renamed) {
      for (const sent of this.sent) if (sent.computer === computer && sent.project === from) sent.project = to;
      const before = subjectKey({ computer, project: from, change: "" });
      for (const [key, comments] of Object.entries(this.stored.drafts)) {
        if (!key.startsWith(before)) continue;
        const subject = { computer, project: to, change: key.slice(before.length) };
        this.stored.parts[subjectKey(subject)] ??= this.stored.parts[key];
        this.keepDrafts({ ...subject, project: from }, []);
        this.keepDrafts(subject, [...comments, ...this.drafts(subject)]);
      }
    }
  }

  /** An ID comes round again when its change is deleted, and the comments were not about the new one. */
  private forgetDeleted(computers: Computer[]): void {
    const { drafts, created: known } = this.stored;
    const created = Object.fromEntries(Object.keys(drafts).map((key) => [key, known[key]]));
    for (const { id: computer, progress } of computers) {
      for (const change of progress) {
        const key = subjectKey({ computer, ...change });
        if ((known[key] ?? change.created) !== change.created) delete drafts[key];
        created[key] = change.created;
      }
    }
    this.stored.created = created;
    if (JSON.stringify(created) !== JSON.stringify(known)) this.save();
  }

  private save(): void {
    this.app.saveLocalStorage(KEY, this.stored);
    this.changed();
  }
}
