import { briefOf } from "../actions/reading/brief";
import { createDashboards } from "../actions/notes/dashboards";
import { promote } from "../actions/notes/promote";
import { keepAsKnowledge, planThought, type Kept } from "../actions/notes/thoughts";
import { createNote, moveNote } from "../actions/notes/write";
import { keepOverview } from "../actions/notes/overview";
import type { Note, NoteStatus, Promotion } from "../protocol/notes/note";
import type { NoteKind } from "../protocol/notes/note-path";
import { topicOf } from "../protocol/notes/recall";
import { readGateState } from "../store/changes/changes";
import { notesFor, thoughtsWithNoProject } from "../store/notes/catalog";
import { namesOf } from "../store/notes/project-names";
import { markNotesEdited } from "../store/notes/recall";
import type { Places } from "../store/projects/places";
import { readSettings } from "../store/projects/settings";
import { findProject } from "./find-project";

/** Paths are from the vault's root. */
export type NoteActions = {
  createNote(kind: NoteKind, title: string, content: { summary: string; projects: string[] }): Promise<string>;
  moveNote(path: string, status: NoteStatus): Promise<void>;
  createDashboards(): Promise<string[]>;
};

/** What reads or changes a project's records as well as notes. */
export type ProjectNotes = {
  promote(project: string, promotion: Promotion): Promise<string>;
  /** Gives the change's ID. */
  planThought(project: string, path: string): Promise<string>;
  keepAsKnowledge(path: string): Promise<Kept>;
  /** In the order of the brief, then those that misspell the project, and then the thoughts that name none. */
  relatedNotes(project: string): Promise<Note[]>;
  /** What a session that starts in the project's root would be told now. */
  previewBrief(project: string): Promise<string>;
  keepOverview(project: string): void;
  markNotesEdited(): void;
};

export function noteActions(places: Places): NoteActions {
  return {
    createNote: (...request) => createNote(places, ...request),
    moveNote: (path, status) => moveNote(places, path, status),
    createDashboards: () => createDashboards(places),
  };
}

export function projectNotes(places: Places): ProjectNotes {
  return {
    promote: (project, promotion) => promote(findProject(places, project), promotion),
    planThought: (project, path) => planThought(findProject(places, project), path),
    keepAsKnowledge: (path) => keepAsKnowledge(places, path),
    async relatedNotes(name) {
      const project = findProject(places, name);
      const topic = topicOf(readGateState(project, readSettings(places)));
      const { related, unplaced } = await notesFor(places, namesOf(project), topic);
      return [
        ...related,
        ...unplaced.filter(({ projects }) => projects.length > 0),
        ...(await thoughtsWithNoProject(places)),
      ];
    },
    previewBrief(name) {
      const project = findProject(places, name);
      return briefOf(
        { project, checkout: project.root },
        { settings: readSettings(places), session: {}, compacted: false },
      );
    },
    markNotesEdited: () => markNotesEdited(places),
    keepOverview: (project) => keepOverview(findProject(places, project)),
  };
}
