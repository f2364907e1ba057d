// A note in knowledge/ or thoughts/, as far as its properties tell.
import * as z from "zod/mini";
import { slugOf } from "../project-name";
import type { Stated } from "../refusal";
import { sentenceSchema } from "../schemas/sentence";

export const NOTE_STATUSES = ["discussing", "concluded", "archived"] as const;
export type NoteStatus = (typeof NOTE_STATUSES)[number];

export const SUMMARY_LIMIT = 80;

export const noteSchema = z.object({
  /** From the vault's root, with forward slashes. */
  path: z.string(),
  /** The `title` property, which holds what a file's name cannot. */
  title: z.optional(z.string()),
  summary: z.string(),
  status: z.optional(z.enum(NOTE_STATUSES)),
  /** As slugs. */
  projects: z.array(z.string()),
  tags: z.array(z.string()),
  /** YYYY-MM-DD: `updated`, or else `created`, or else the day that the file was saved. */
  day: z.string(),
  /** What could not be read as it was meant, each with its cure. */
  faults: z.array(z.string()),
  /** Those of the first fault, which is the one that Obsidian shows. */
  sentence: z.optional(sentenceSchema),
});
export type Note = z.infer<typeof noteSchema>;

/** What in findings.md is to become a knowledge note. */
export interface Promotion {
  kind: "finding" | "correction";
  title: string;
  /** A finding's conclusion or a correction's text, and then the line, tell apart two with one title. */
  gist?: string;
  line?: number;
}

export function noteFaults(faults: Stated[]): Pick<Note, "faults" | "sentence"> {
  return { faults: faults.map(({ message }) => message), sentence: faults[0]?.sentence };
}

export function noteTitle({ title, path }: Note): string {
  return title ?? titleOf(path);
}

export function titleOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).replace(/\.md$/i, "");
}

/** Notes that name one of `names` and are not archived. */
export function relatedTo(names: string[], notes: Note[]): Note[] {
  const slugs = names.map(slugOf);
  return notes.filter(({ status, projects }) => status !== "archived" && projects.some((slug) => slugs.includes(slug)));
}

/** A link that Obsidian follows. A name with a character that a wikilink cannot hold gets a Markdown link. */
export function linkTo(path: string, label = titleOf(path)): string {
  if (!/[[\]|#^`<%\n]/.test(path + label)) return `[[${path.replace(/\.md$/i, "")}|${label}]]`;
  const target = path.replace(/[\s()[\]|#^`<>%]/g, (mark) =>
    /[()]/.test(mark) ? `\\${mark}` : encodeURIComponent(mark),
  );
  return `[${label.replace(/\s/g, " ").replace(/[[\]\\`<%#]/g, "\\$&")}](${target})`;
}
