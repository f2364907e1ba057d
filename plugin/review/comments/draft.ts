import type { App } from "obsidian";
import * as z from "zod/mini";
import { commentSchema, type Answer, type ReviewComment } from "../../../hook-bridge/protocol/schemas/answer";

/** What a comment is about. */
export type About = Omit<ReviewComment, "text">;

const draftSchema = z.object({
  added: z.array(commentSchema),
  typing: commentSchema,
  since: z.optional(z.number()),
});

const BLANK: ReviewComment = { text: "" };

/** The comments on one change until they are sent. Each keystroke is kept on this computer. */
export class Draft {
  added: ReviewComment[];
  typing: ReviewComment;
  /** Set until the field has taken the keyboard. */
  wantsFocus = false;
  /** When the first of them was written. An earlier answer that says the same is another comment. */
  private since: number | undefined;
  private readonly key: string;

  constructor(
    private readonly app: App,
    subject: string,
    private readonly on: { change: () => void; save: () => void },
  ) {
    this.key = `pace-control:comments:${subject}`;
    const kept = draftSchema.safeParse(app.loadLocalStorage(this.key)).data;
    this.added = kept?.added ?? [];
    this.typing = kept?.typing ?? BLANK;
    this.since = kept?.since;
  }

  /** With the one that is still being typed. */
  all(): ReviewComment[] {
    const last = finished(this.typing);
    return last ? [...this.added, last] : this.added;
  }

  /** What is half typed about something else becomes a comment of its own. */
  begin(about?: About): void {
    if (about && (isTargeted(this.typing) || about.file !== undefined)) this.add();
    this.wantsFocus = true;
    this.set(this.added, about ? { ...about, text: this.typing.text } : this.typing);
  }

  /** A keystroke redraws nothing, unless it changes how many comments there are. */
  type(words: Partial<ReviewComment>): void {
    const counted = this.all().length;
    this.typing = { ...this.typing, ...words };
    this.save();
    if (counted !== this.all().length) this.on.change();
  }

  /** Turns the comment that is being typed to something else, and keeps its words. */
  aim(about: About): void {
    const { text, code = "", suggestion } = this.typing;
    const typed = suggestion === code ? undefined : suggestion;
    const wider = about.code ?? "";
    // Lines that join a replacement stay as they are. One that does not fit the new lines becomes a comment of its own.
    const at = wider.endsWith(code) && !wider.startsWith(code) ? wider.length - code.length : 0;
    const fits = wider.startsWith(code, at);
    if (typed !== undefined && !fits) return this.begin(about);
    const widened = typed === undefined ? about.code : wider.slice(0, at) + typed + wider.slice(at + code.length);
    this.wantsFocus = true;
    this.set(this.added, { ...(suggestion !== undefined && { suggestion: widened }), ...about, text });
  }

  add(): void {
    this.set(this.all(), BLANK);
  }

  discard(): void {
    this.set(this.added, BLANK);
  }

  edit(comment: ReviewComment): void {
    this.wantsFocus = true;
    this.set(without(this.all(), [comment]), comment);
  }

  remove(comment: ReviewComment): void {
    this.set(without(this.added, [comment]), this.typing);
  }

  /** What was written while these were on their way stays. */
  sent(comments: ReviewComment[]): void {
    this.since = undefined;
    this.set(without(this.all(), comments), BLANK);
  }

  /** Comments that are older than their change were about a deleted one with the same ID. */
  forgetBefore(created: number | undefined): void {
    if (created !== undefined && this.since !== undefined && this.since < created) this.set([], BLANK);
  }

  /** The store's copy follows a project's new name, which this one does not. */
  recover(comments: ReviewComment[]): void {
    if (this.all().length === 0 && comments.length > 0) this.set(comments, BLANK);
  }

  /** An answer that is typed in the terminal takes the comments along too. */
  forgetSentWith(answers: Answer[]): void {
    const sent = answers.filter(({ at }) => at >= (this.since ?? 0)).flatMap(({ comments }) => comments);
    if (without(this.all(), sent).length < this.all().length) this.sent(sent);
  }

  private set(added: ReviewComment[], typing: ReviewComment): void {
    [this.added, this.typing] = [added, typing];
    this.save();
    this.on.change();
  }

  private save(): void {
    const isEmpty = this.all().length === 0;
    this.since = isEmpty ? undefined : (this.since ?? Date.now());
    const { added, typing, since } = this;
    this.app.saveLocalStorage(this.key, isEmpty ? null : { added, typing, since });
    this.on.save();
  }
}

export function isTargeted({ quote, task, file }: About): boolean {
  return (quote ?? task ?? file) !== undefined;
}

/** A suggestion starts as the lines themselves, which suggests nothing yet. */
function finished(comment: ReviewComment): ReviewComment | undefined {
  const text = comment.text.trim();
  const suggestion = comment.suggestion === comment.code ? undefined : comment.suggestion;
  return text !== "" || suggestion !== undefined ? { ...comment, text, suggestion } : undefined;
}

function without(comments: ReviewComment[], gone: ReviewComment[]): ReviewComment[] {
  // A comment is sent with the numbers that its lines have by then.
  const textOf = (comment: ReviewComment): string =>
    JSON.stringify(commentSchema.parse({ ...comment, lines: undefined }));
  const texts = new Set(gone.map(textOf));
  return comments.filter((comment) => !texts.has(textOf(comment)));
}
