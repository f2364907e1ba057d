// Release 0.2.0 kept the source that a comment quotes or suggests in the vault.
import { join } from "node:path";
import * as z from "zod/mini";
import { keepQuote, withEachComment, withReferences } from "../../files/quotes";
import type { Places } from "../../projects/places";
import { inboxFolder } from "../../sessions/inbox";
import { namesIn } from "../../files/disk";
import { convertJson, convertRecords, filesIn, projectsIn } from "../convert";

const commentSchema = z.looseObject({ code: z.optional(z.string()), suggestion: z.optional(z.string()) });
type Comment = z.infer<typeof commentSchema>;
const commentsSchema = z.looseObject({ comments: z.array(commentSchema) });

/** How a letter lists the lines of a comment, or those that it suggests. */
const QUOTED_LINE = /^ {3}[>+] /m;

export function convertQuotes(copy: Places): void {
  const stored = (comment: Comment): Comment => withReferences(copy.data, comment);
  for (const project of projectsIn(copy)) {
    convertRecords(project, z.looseObject({ answers: z.array(commentsSchema) }), (old) => withEachComment(old, stored));
    for (const { path } of filesIn(join(project.store, "changes"), ".drafts.json")) {
      convertJson(path, commentsSchema, (old) => ({ ...old, comments: old.comments.map(stored) }));
    }
  }
  for (const name of namesIn(inboxFolder(copy))) {
    convertJson(join(inboxFolder(copy), name), z.looseObject({ text: z.string() }), (letter) =>
      QUOTED_LINE.test(letter.text) ? { ...letter, text: keepQuote(copy.data, letter.text) } : letter,
    );
  }
}
