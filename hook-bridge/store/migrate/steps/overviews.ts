// Release 0.1.0 did not mark the links that it generated in a project's overview note, so they would pass for typed ones.
import { join } from "node:path";
import { endOfFrontMatter } from "../../../protocol/markdown/front-matter";
import { isGenerated, LINKS_PROPERTY } from "../../../protocol/messages/overview";
import { linkIn, linkMark, OWN_TEXT } from "../../../protocol/messages/overview-lines";
import { titleOf } from "../../../protocol/notes/note";
import { readOrEmpty } from "../../files/disk";
import { editText } from "../../files/durable";
import type { Places } from "../../projects/places";
import { projectsIn } from "../convert";

export function convertOverviews(copy: Places): void {
  for (const { name, artifacts } of projectsIn(copy)) {
    for (const path of [`${name}.md`, `${name} overview.md`].map((file) => join(artifacts, file))) {
      const text = readOrEmpty(path);
      if (isGenerated(text) && !text.includes("\uFFFD")) editText(path, withMarks);
    }
  }
}

function withMarks(text: string): string {
  const end = endOfFrontMatter(text);
  if (text.slice(0, end).includes(`\n${LINKS_PROPERTY}:`)) return text;
  const [generated = ""] = text.slice(end).split(OWN_TEXT);
  const marks = generated.split(/\r?\n/).flatMap((line) => (isNoteLink(line) && linkMark(line)) || []);
  return text.replace(/\r?\n/, (lineEnd) => `${lineEnd}${LINKS_PROPERTY}: "${marks.join(" ")}"${lineEnd}`);
}

function isNoteLink(line: string): boolean {
  const link = linkIn(line);
  if (!link) return false;
  return /^(?:knowledge|thoughts)\//i.test(link.target) && (!link.wiki || link.label === titleOf(link.target));
}
