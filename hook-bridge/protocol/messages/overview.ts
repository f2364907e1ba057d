// A project's generated note. Its properties are what Dataview and Bases know of phases, which no artifact states.
import { openFindings, type Finding } from "../artifacts/findings";
import { endOfFrontMatter, frontMatterOf } from "../markdown/front-matter";
import { inertLine } from "../markdown/inert";
import { linkTo } from "../notes/note";
import { baseName } from "../paths";
import { ARTIFACTS, isOpen, progressOf, type ArtifactName } from "../plan/change";
import { awaitsApproval, awaitsSignOff, type ChangeState, type Phase } from "../rules/phase";
import type { ClosedChange } from "../schemas/closed-change";
import type { Language } from "../schemas/settings";
import { clip } from "../words";
import { linkMark, OWN_TEXT, splitBody } from "./overview-lines";
import { OVERVIEW_WORDS } from "./overview-words";

export interface OverviewFacts {
  language: Language;
  /** Closed with flags, and not yet accepted. */
  flagged: ClosedChange[];
  changes: ChangeState[];
  findings: Finding[];
  /** The latest walkthrough entries. */
  entries: string[];
  /** Without these, the note keeps the links that it has. */
  notes?: { total: number; latest: string[] };
}

/** A project with several changes shows the phase that most needs a person. */
const URGENCY: Phase[] = ["stale", "pending", "verifying", "executing", "on-hold", "verified"];

const LINKS_PROPERTY = "generated_links";

export function isGenerated(text: string): boolean {
  return /^generated: *["']?pace-control["']? *$/m.test(frontMatterOf(text)?.yaml ?? "");
}

/** `folder` is the project's, from the vault's root. `earlier` is the note as it stands, with LF line ends, or empty. What a person has added to it is carried over. */
export function overviewText(folder: string, facts: OverviewFacts, earlier: string): string {
  const entries = propertyEntries(earlier);
  const body = earlier.slice(endOfFrontMatter(earlier));
  const found = facts.notes && noteLinesOf(facts.notes, facts.language);
  // At most starts nothing has changed, and then no line needs sorting out.
  const unchanged = found && `\n${generatedBody(folder, facts, found)}`;
  const { noteLines, theirs } =
    unchanged && body.startsWith(unchanged)
      ? { noteLines: found, theirs: body.slice(unchanged.length) }
      : splitBody(
          body,
          entries.find((entry) => nameOf(entry) === LINKS_PROPERTY),
        );
  const notes = found ?? noteLines;
  const values = {
    ...propertiesOf(baseName(folder), facts),
    [LINKS_PROPERTY]: notes.flatMap((line) => linkMark(line) ?? []).join(" "),
  };
  const properties = Object.entries(values).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  const own = entries.filter((entry) => !["generated", ...Object.keys(values)].includes(nameOf(entry)));
  const frontMatter = ["---", "generated: pace-control", ...properties, ...own, "---"].join("\n");
  return `${frontMatter}\n\n${generatedBody(folder, facts, notes)}${theirs}`;
}

function generatedBody(folder: string, { language, changes }: OverviewFacts, noteLines: string[]): string {
  const words = OVERVIEW_WORDS[language];
  const artifact = (file: ArtifactName): string => `- ${linkTo(`${folder}/${file}`, words[file])}`;
  const change = (state: ChangeState): string => {
    const { done, total } = progressOf(state.change);
    return `- ${labelOf(state)} (${words[state.phase]}, ${done}/${total})`;
  };
  const section = (title: string, lines: string[]): string => `## ${title}\n\n${lines.join("\n") || words.none}`;
  return [
    `> ${words.notice}`,
    section(words.artifacts, ARTIFACTS.map(artifact)),
    section(words.changes, changes.map(change)),
    section(words.notes, noteLines),
    OWN_TEXT,
  ].join("\n\n");
}

function noteLinesOf({ total, latest }: NonNullable<OverviewFacts["notes"]>, language: Language): string[] {
  const more = total > latest.length ? [`- ${OVERVIEW_WORDS[language].more} ${total - latest.length}`] : [];
  return [...latest.map((path) => `- ${linkTo(path)}`), ...more];
}

/** Each as it is written, with the lines that belong to it. The YAML library is too slow to load for a session's start. */
function propertyEntries(text: string): string[] {
  return (
    frontMatterOf(text)
      ?.yaml.replace(/\n$/, "")
      .split(/\n(?=[^\s-]|-\S)/) ?? []
  );
}

function nameOf(entry: string): string {
  return /^["']?(\w+)["']? *:/.exec(entry)?.[1] ?? "";
}

/** People's own queries rely on these names. */
function propertiesOf(project: string, { changes, flagged, findings, entries }: OverviewFacts): object {
  const tasks = changes.flatMap(({ change }) => change.tasks);
  return {
    project,
    phase: URGENCY.find((phase) => changes.some((state) => state.phase === phase)) ?? "idle",
    changes: changes.length,
    tasks_total: tasks.length,
    tasks_open: tasks.filter(isOpen).length,
    tasks_blocked: tasks.filter(({ status }) => status === "!").length,
    findings_open: openFindings(findings).length,
    flags: [...changes, ...flagged].flatMap(({ work }) => work.flags).length,
    to_approve: changes.filter(awaitsApproval).map(labelOf),
    to_sign_off: changes.filter(awaitsSignOff).map(labelOf),
    in_progress: changes
      .filter((state) => !awaitsApproval(state) && !awaitsSignOff(state) && state.phase !== "on-hold")
      .map(labelOf),
    on_hold: changes.filter(({ phase }) => phase === "on-hold").map(labelOf),
    closed: entries.map((entry) => plain(/^#*(.*)/.exec(entry)?.[1] ?? "")),
  };
}

function labelOf({ change }: ChangeState): string {
  return `${change.id} ${plain(change.title)}`;
}

/** An inline field in a title would become a property of this note. */
function plain(text: string): string {
  return inertLine(clip(text, 160).replaceAll("::", ":"));
}
