// Source that a comment quotes or suggests. It stays in this computer's own folder, and the vault has a reference.
import { hash } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { ReviewComment } from "../../protocol/schemas/answer";
import { readText } from "./disk";
import { replaceFile } from "./replace-file";

const PREFIX = "pace-quote:";
const REFERENCE = /^pace-quote:[0-9a-f]{64}$/;

type Quoting = Pick<ReviewComment, "code" | "suggestion">;

/** The reference to `text`, which is kept under `data` from now on. */
export function keepQuote(data: string, text: string): string {
  if (text === "" || REFERENCE.test(text)) return text;
  const reference = PREFIX + hash("sha256", text);
  const path = pathOf(data, reference);
  if (!existsSync(path)) {
    mkdirSync(join(data, "quotes"), { recursive: true, mode: 0o700 });
    replaceFile(path, text, { mode: 0o600, flush: true });
  }
  return reference;
}

/** The text behind a reference, or undefined if that is lost. Any other text is given back as it is. */
export function readQuote(data: string, stored: string): string | undefined {
  return REFERENCE.test(stored) ? readText(pathOf(data, stored)) : stored;
}

/** A comment as it is stored. */
export function withReferences<Comment extends Quoting>(data: string, comment: Comment): Comment {
  return withEachQuote(comment, (text) => keepQuote(data, text));
}

/** A stored comment as it was written. */
export function withQuotes<Comment extends Quoting>(data: string, comment: Comment): Comment {
  return withEachQuote(comment, (stored) => readQuote(data, stored));
}

/** A change's record, with each comment of its answers passed through `edit`. */
export function withEachComment<Comment, Record extends { answers?: { comments: Comment[] }[] }>(
  record: Record & { answers?: { comments: Comment[] }[] },
  edit: (comment: Comment) => Comment,
): Record {
  const answers = record.answers?.map((answer) => ({ ...answer, comments: answer.comments.map(edit) }));
  return answers ? { ...record, answers } : record;
}

function withEachQuote<Comment extends Quoting>(comment: Comment, edit: (text: string) => string | undefined): Comment {
  const { code, suggestion } = comment;
  return { ...comment, ...(code && { code: edit(code) }), ...(suggestion && { suggestion: edit(suggestion) }) };
}

function pathOf(data: string, reference: string): string {
  return join(data, "quotes", reference.slice(PREFIX.length));
}
