// Tells the overview's generated lines from typed ones, also after a formatter has been over them.
import { titleOf } from "../notes/note";
import { ARTIFACTS } from "../plan/change";
import { OVERVIEW_WORDS } from "./overview-words";

export const OWN_TEXT = "<!-- YOUR NOTES -->";

const MOST_WRAPPED_LINES = 6;
const ITEM = /^ {0,3}(?:[-*+]|\d+[.)])\s+(.*\S)\s*$/s;
const LINK = /^\[\[([^\]|]+)\|([^\]]+)\]\]$|^\[((?:\\.|[^\]\\])*)\]\((?:<([^<>]+)>|((?:\\.|[^)\\])+))\)$/;
const CHANGE = /^(?:CHG|HOTFIX)-\d.*, \d+\/\d+\)$/s;
const LANGUAGES = Object.values(OVERVIEW_WORDS);

/**
 * A line that was typed above the marker, or in a note that has lost it, moves below it. `marks` holds the `linkMark`
 * of each link to a note that was generated. A note whose properties were cleared has none.
 */
export function splitBody(body: string, marks: string | undefined): { noteLines: string[]; theirs: string } {
  const at = `\n${body}`.indexOf(`\n${OWN_TEXT}`);
  const lines = (at < 0 ? body : body.slice(0, at)).split("\n");
  const below = at < 0 ? "\n" : body.slice(at + OWN_TEXT.length);
  const unclaimed = marks?.split(/\W+/);
  const noteLines: string[] = [];
  const typed: string[] = [];
  const takesAsOurs = (line: string): boolean => {
    if (!isNoteLine(line, unclaimed)) return isFixedLine(line);
    noteLines.push(`- ${ITEM.exec(line)?.[1]}`);
    return true;
  };
  for (let index = 0; index < lines.length; index++) {
    const wrapped = unwrappings(lines.slice(index, index + MOST_WRAPPED_LINES)).findIndex(takesAsOurs);
    if (wrapped < 0) typed.push(lines[index] ?? "");
    else index += wrapped;
  }
  const text = typed
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .replace(/^\n+/, "")
    .trimEnd();
  return { noteLines, theirs: text === "" ? below : `${below}\n${text}\n` };
}

/** Stands for an item that is one link, by its label, which stays when Obsidian follows a renamed note. */
export function linkMark(line: string): string | undefined {
  const label = linkIn(line)?.label;
  if (label === undefined) return undefined;
  return [...bare(label)].reduce((hash, letter) => (hash * 33 + letter.charCodeAt(0)) >>> 0, 1).toString(36);
}

/** The first line, then that joined with each further line that goes on from it. */
function unwrappings([first = "", ...rest]: string[]): string[] {
  const joined = [first];
  for (const line of rest) {
    const more = /^(?:> ?|[ \t]+)(\S.*)/.exec(line)?.[1];
    if (more === undefined || first.trim() === "") break;
    joined.push(`${joined.at(-1)} ${more}`);
  }
  return joined;
}

/** Each mark stands for one line, so it is used up. */
function isNoteLine(line: string, unclaimed: string[] | undefined): boolean {
  const link = linkIn(line);
  if (!link) return LANGUAGES.some(({ more }) => bare(ITEM.exec(line)?.[1] ?? "").replace(/\d+$/, "") === bare(more));
  if (!unclaimed)
    return /^(?:knowledge|thoughts)\//i.test(link.target) && (!link.wiki || link.label === titleOf(link.target));
  const index = unclaimed.indexOf(linkMark(line) ?? "");
  if (index >= 0) unclaimed.splice(index, 1);
  return index >= 0;
}

function isFixedLine(line: string): boolean {
  const link = linkIn(line);
  const artifact = link && ARTIFACTS.find((file) => titleOf(file) === titleOf(link.target));
  if (artifact) return LANGUAGES.some((words) => words[artifact] === link.label);
  const text = bare(line);
  return (
    CHANGE.test(ITEM.exec(line)?.[1] ?? "") ||
    LANGUAGES.some(({ notice, artifacts, changes, notes, none }) =>
      [`> ${notice}`, `## ${artifacts}`, `## ${changes}`, `## ${notes}`, none].some((ours) => bare(ours) === text),
    )
  );
}

function linkIn(line: string): { target: string; label: string; wiki: boolean } | undefined {
  const match = LINK.exec(ITEM.exec(line)?.[1] ?? "");
  if (!match) return undefined;
  const [, wikiTarget, wikiLabel, label = "", bracketed, target = ""] = match;
  return { target: wikiTarget ?? bracketed ?? target, label: wikiLabel ?? label, wiki: wikiTarget !== undefined };
}

/** Without what formatters change: spaces, letter case, escapes, emphasis, quotes and a heading's level. */
function bare(text: string): string {
  return text.replace(/[\s\\*_#'"‘’“”]/g, "").toLowerCase();
}
