import { installedPlaces } from "../install/layout";
import type { Note } from "../protocol/notes/note";
import { noteLine, topicOf } from "../protocol/notes/recall";
import { readGateState } from "../store/changes/changes";
import { namesOf } from "../store/notes/project-names";
import { folderPaths } from "../store/notes/recall";
import { vaultOf } from "../store/projects/places";
import { readSettings } from "../store/projects/settings";
import { readSession } from "../store/sessions/sessions";
import { siteOf, type Command } from "./command";

const MOST_FOUND = 15;
const MOST_LISTED = 50;

export const notesCommand: Command = {
  operands: "[QUERY]",
  mostOperands: Infinity,
  summary: "Search the vault's notes, or list this project's",
  async run(run) {
    const places = installedPlaces(run.env, run.ownFolder);
    const vault = vaultOf(places);
    const { findNotes, notesFor, thoughtsWithNoProject } = await import("../store/notes/catalog");
    const folders = `Notes are in ${folderPaths(vault).join(" and ")}`;
    const query = run.operands.join(" ").trim();
    if (query !== "") {
      const found = await findNotes(places, query);
      return run.print([folders, ...listed(found, MOST_FOUND, `No note has a word of "${query}".`)].join("\n"));
    }
    const { project } = siteOf(run);
    const projectState = readGateState(project, readSettings(places), readSession(places, run.session));
    const { related, unplaced } = await notesFor(places, namesOf(project), topicOf(projectState));
    const lines = listed(related, MOST_LISTED, `No note has ${project.name} in its "projects".`);
    const unread = unplaced.length > 0 ? ["These may be meant for it too:", ...listed(unplaced, MOST_FOUND, "")] : [];
    const loose = (await thoughtsWithNoProject(places)).filter(
      (note) => !unplaced.some(({ path }) => path === note.path),
    );
    const hint = `No session is told of a thought with no project. If one belongs here, add ${project.name} to its "projects":`;
    const unassigned = loose.length > 0 ? [hint, ...listed(loose, MOST_FOUND, "")] : [];
    run.print([folders, ...lines, ...unread, ...unassigned].join("\n"));
  },
};

function listed(notes: Note[], most: number, none: string): string[] {
  if (notes.length === 0) return [none];
  const rest = notes.length > most ? [`${notes.length - most} more. Narrow them with \`pace notes "QUERY"\`.`] : [];
  return [...notes.slice(0, most).map(noteLine), ...rest];
}
