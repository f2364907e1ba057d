// Every note's properties, each read once after it changes. A bundle of its own, which a warm SessionStart never loads.
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { version } from "../../../manifest.json";
import { dayOf, newestFirst } from "../../protocol/dates";
import { endOfFrontMatter } from "../../protocol/markdown/front-matter";
import { nearestOf } from "../../protocol/notes/misspelling";
import { noteFaults, noteSchema, relatedTo, type Note } from "../../protocol/notes/note";
import { noteKindOf } from "../../protocol/notes/note-path";
import { rankNotes, searchNotes } from "../../protocol/notes/ranking";
import { BRIEF_NOTES, type Recall } from "../../protocol/notes/recall";
import { stated, statementOf } from "../../protocol/refusal";
import { MISSPELT_PROJECT } from "../../protocol/refusals/notes";
import { ifWritable, isUnwritable, readOrEmpty, readText } from "../files/disk";
import { readDisposable, writeDisposable } from "../files/json-file";
import type { Places } from "../projects/places";
import { catalogPath, listNotes, type Listing } from "./listing";
import { knownNames } from "./project-names";

const OVERVIEW_NOTES = 20;

const catalogSchema = z.object({
  release: z.literal(version),
  notes: z.array(z.object({ ...noteSchema.shape, stamp: z.number() })),
});
type Entry = z.infer<typeof catalogSchema>["notes"][number];

/** The latest saved first, so that it also decides between two notes of one day. */
async function allNotes(places: Places, listing?: Listing): Promise<Note[]> {
  const { vault, store } = places;
  if (vault === undefined) return [];
  const cache = catalogPath(places);
  const known = new Map(readDisposable(readOrEmpty(cache), catalogSchema)?.notes.map((note) => [note.path, note]));
  const files = (listing ?? listNotes(vault)).notes;
  const kept = files.flatMap(({ path, stamp }) => (known.get(path)?.stamp === stamp ? (known.get(path) ?? []) : []));
  if (kept.length === files.length && kept.length === known.size) return kept;

  const { readNote } = await import("../../protocol/notes/read-note");
  const notes = files.map(({ path, stamp, savedAt }): Entry => {
    const old = known.get(path);
    if (old?.stamp === stamp) return old;
    const day = dayOf(new Date(savedAt));
    try {
      return { ...readNote(path, readText(join(vault, path)) ?? "", day).note, stamp };
    } catch (error) {
      const { message, sentence } = statementOf(error);
      const fault = message.replace(join(vault, path), "It");
      return { path, summary: "", projects: [], tags: [], day, faults: [fault], sentence, stamp };
    }
  });
  // A search in a vault where no project is on yet creates nothing.
  if (existsSync(store)) ifWritable(() => writeDisposable(cache, { release: version, notes }));
  return notes;
}

/** All the notes of the project that goes by `names`, the best fit for `topic` first. */
export async function notesFor(
  places: Places,
  names: string[],
  topic: string,
  listing?: Listing,
): Promise<{ related: Note[]; unplaced: Note[]; misspelt: string[] }> {
  const notes = await allNotes(places, listing);
  const related = relatedTo(names, notes);
  const live = notes.filter(({ status }) => status !== "archived");
  const nearest = nearestOf([...names, ...knownNames(places)]);
  const named = new Set(live.flatMap(({ projects }) => projects));
  const misspelt = [...named].filter((name) => names.includes(nearest(name) ?? ""));
  const unplaced = live.flatMap((note) => {
    if (note.projects.length === 0) return note.faults.length > 0 ? [note] : [];
    const slip = note.projects.find((name) => misspelt.includes(name));
    if (slip === undefined || relatedTo(names, [note]).length > 0) return [];
    return [{ ...note, ...noteFaults([stated(MISSPELT_PROJECT, { name: slip, meant: nearest(slip) ?? "" })]) }];
  });
  return { related: rankNotes(topic, related), unplaced, misspelt };
}

/** No session is ever told of these. */
export async function thoughtsWithNoProject(places: Places): Promise<Note[]> {
  return (await allNotes(places)).filter(
    ({ path, status, projects }) => noteKindOf(path) === "thought" && status !== "archived" && projects.length === 0,
  );
}

export function misspellingsIn(places: Places, { projects }: Note): string[] {
  const nearest = nearestOf(knownNames(places));
  return projects.flatMap((name) => {
    const meant = nearest(name);
    return meant === undefined ? [] : [MISSPELT_PROJECT.en({ name, meant })];
  });
}

export async function freshRecall(places: Places, names: string[], topic: string, listing: Listing): Promise<Recall> {
  const { related, unplaced, misspelt } = await notesFor(places, names, topic, listing);
  // In the order of their paths, so that neither a new plan nor a saved note reorders the overview.
  const byPath = related.toSorted((one, other) => (one.path < other.path ? -1 : 1));
  return {
    total: related.length,
    best: related.slice(0, BRIEF_NOTES),
    latest: newestFirst(byPath)
      .slice(0, OVERVIEW_NOTES)
      .map(({ path }) => path)
      .sort(),
    unplaced: { total: unplaced.length, first: unplaced.slice(0, 1) },
    misspelt,
  };
}

/** Searches the whole text of every note. Archived ones come last. */
export async function findNotes(places: Places, query: string): Promise<Note[]> {
  const bodyOf = ({ path }: Note): string => {
    try {
      const text = readOrEmpty(join(places.vault ?? "", path));
      return text.slice(endOfFrontMatter(text));
    } catch (error) {
      if (isUnwritable(error)) return "";
      throw error;
    }
  };
  const found = searchNotes(query, await allNotes(places), bodyOf);
  return found.toSorted((one, other) => Number(one.status === "archived") - Number(other.status === "archived"));
}
