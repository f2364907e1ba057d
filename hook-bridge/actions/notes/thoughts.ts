// What a thought can become: a change, or knowledge. Asking twice leads to the same one.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { dayOf } from "../../protocol/dates";
import { applySplices, insertBlock } from "../../protocol/markdown/splice";
import { linkTo, noteTitle } from "../../protocol/notes/note";
import { withProperties, withProperty } from "../../protocol/notes/note-edits";
import { noteKindOf } from "../../protocol/notes/note-path";
import { missingParagraphs, paragraphKeys } from "../../protocol/notes/paragraphs";
import type { ReadNote } from "../../protocol/notes/read-note";
import { thoughtAsDraft } from "../../protocol/notes/thought";
import { refusal } from "../../protocol/refusal";
import { NOT_A_THOUGHT, THOUGHT_PLANNED_BEFORE } from "../../protocol/refusals/notes";
import { readText } from "../../store/files/disk";
import { editText } from "../../store/files/durable";
import { vaultOf, type Places } from "../../store/projects/places";
import type { Project } from "../../store/projects/project";
import { withStandingChecks } from "../plans/standing-checks";
import { refreshOverview } from "./overview";
import { createIn } from "../plans/submit";
import { transact } from "../transaction";
import { linkInto } from "./promote";
import { openNote, refreshProjectsOf, saveNote, setProperties } from "./write";

/** The knowledge note's property that names the paragraphs which it has been given of its thought. */
const COPIED = "pace-copied";

/** Returns the ID of its change, which is pending when it is new. The thought is then concluded, and names it. */
export async function planThought(given: Project, path: string): Promise<string> {
  const { places } = given;
  const id = await transact(given, undefined, (transaction) => {
    const { project, projectState } = transaction;
    const { note, body, listed, text } = openThought(places, path);
    const live = projectState.changes.find(({ change }) => change.detail.includes(`→ ${linkTo(path)}`));
    if (live) return live.change.id;
    // The plan may have been revised, or the thought renamed.
    const links = listed("change");
    const linkFor = (id: string): string => linkInto(project, "task.md", id);
    const earlier = links
      .join(" ")
      .match(/(?:CHG|HOTFIX)-\d{8}-\d+/g)
      ?.findLast((id) => links.includes(linkFor(id)));
    if (earlier !== undefined) {
      if (projectState.changes.some(({ change }) => change.id === earlier)) return earlier;
      throw refusal(THOUGHT_PLANNED_BEFORE, { id: earlier });
    }
    // If the note cannot take its link, that is said before there is a change.
    withProperty(text, "status", "concluded");
    const { id } = createIn(transaction, withStandingChecks(transaction.project, thoughtAsDraft(note, body)), false);
    const change = links.length > 0 ? [...links, linkFor(id)] : linkFor(id);
    setProperties(places, path, { status: "concluded", change: JSON.stringify(change) });
    return id;
  });
  await refreshOverview(given);
  return id;
}

export interface Kept {
  path: string;
  /** For a note that was made earlier: how many of the thought's paragraphs were new to it. */
  added?: number;
}

/**
 * Leads to a knowledge note with all of the thought's text. The thought is archived, not moved: Obsidian would rewrite
 * the link to it in an approved plan.
 */
export async function keepAsKnowledge(places: Places, path: string): Promise<Kept> {
  const { note, body, listed, text } = openThought(places, path);
  const earlier = `${/^\[\[([^|\]]+)/.exec(listed("knowledge")[0] ?? "")?.[1]}.md`;
  if (noteKindOf(earlier) && existsSync(join(vaultOf(places), earlier))) return addMissing(places, earlier, body);

  const sources = JSON.stringify([...listed("sources"), linkTo(path)]);
  const copied = copiedProperty(paragraphKeys(body));
  const copy = withProperties(text, { status: "concluded", sources, updated: dayOf(new Date()), ...copied });
  const made = saveNote(places, "knowledge", noteTitle(note), copy);
  setProperties(places, path, { status: "archived", knowledge: JSON.stringify(linkTo(made)) });
  await refreshProjectsOf(places, made);
  return { path: made };
}

/** The note may have been edited too, so nothing in it is replaced, and no paragraph is copied twice. */
function addMissing(places: Places, path: string, thought: string): Kept {
  const { body, listed } = openNote(places, path);
  const copied: string[] = listed(COPIED).join(" ").match(/\w+/g) ?? [];
  const missing = missingParagraphs(thought, [...copied, ...paragraphKeys(body)]);
  const keys = paragraphKeys(thought);
  if (keys.some((key) => !copied.includes(key))) {
    editText(join(vaultOf(places), path), (text) => {
      const added = missing.length > 0 ? insertBlock(text, text.length, `${missing.join("\n\n")}\n`) : [];
      return withProperties(applySplices(text, added), copiedProperty([...copied, ...keys]));
    });
  }
  if (missing.length > 0) setProperties(places, path, {});
  return { path, added: missing.length };
}

function copiedProperty(keys: string[]): Record<string, string> {
  return { [COPIED]: JSON.stringify([...new Set(keys)].join(" ")) };
}

function openThought(places: Places, path: string): ReadNote & { text: string } {
  if (noteKindOf(path) !== "thought") throw refusal(NOT_A_THOUGHT, { path });
  return { ...openNote(places, path), text: readText(join(vaultOf(places), path)) ?? "" };
}
