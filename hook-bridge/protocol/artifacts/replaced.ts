// A revision replaces a whole plan, and its author may never have read what a person typed into it.
import { fenced } from "../markdown/inert";
import { changeIdOf } from "../markdown/line-forms";
import { scanFences, scanLive, type Line } from "../markdown/lines";
import { applySplices, insertBlock } from "../markdown/splice";
import { unformattedLine } from "../markdown/unformatted";
import type { UndoneEdits } from "../plan/undone-edits";
import { wordsOfTitle } from "../plan/meaning";
import { readTaskText } from "../plan/task-fields";
import { splitTaskId } from "../plan/task-list";
import type { PlanFiles } from "./revision";
import { ARCHIVE_LINE, sectionNamed } from "./section-edits";

/** `agent` is what the agent wrote before: its plan as text, and its reasons for blocking or skipping tasks. */
export function undoneEdits(
  id: string,
  agent: { text: string; reasons: string[] },
  before: PlanFiles,
  after: PlanFiles,
): UndoneEdits {
  const [submitted, present] = [scanFences(agent.text).lines, linesOfChange(id, before)];
  const said = (lines: Line[]): Set<string> => new Set(lines.flatMap(statementsOf));
  const [byAgent, now, next] = [said(submitted), said(present), said(linesOfChange(id, after))];
  for (const reason of agent.reasons) byAgent.add(unformattedLine(reason));
  const having = (lines: Line[], fits: (statement: string) => boolean): string[] =>
    lines.filter((line) => statementsOf(line).some(fits)).map(({ raw }) => raw);
  return {
    dropped: having(present, (statement) => !byAgent.has(statement) && !next.has(statement)),
    restored: having(submitted, (statement) => !now.has(statement) && next.has(statement)),
  };
}

/** Keeps lines at the end of the file, below ARCHIVE, where they are no part of any plan. */
export function keepReplaced(text: string, title: string, lines: string[]): string {
  if (lines.length === 0) return text;
  const block = `${scanLive(text).archive ? "" : `${ARCHIVE_LINE}\n`}### ${title}\n\n${fenced("text", lines)}\n`;
  return applySplices(text, insertBlock(text, text.length, block));
}

function linesOfChange(id: string, { plan, tasks }: PlanFiles): Line[] {
  return [plan, tasks]
    .flatMap((text) => sectionNamed(scanLive(text), id) ?? [])
    .flatMap(({ heading, body }) => [heading, ...body]);
}

/** What a line says, without what PACE, formatters and the task plugins put around it. A reason counts apart. */
function statementsOf(line: Line): string[] {
  const { raw, fence, marker } = line;
  if (marker || line === fence?.opener || line === fence?.closer || raw.trim() === "") return [];
  if (fence) return [`${fence.language} ${raw.trim()}`];
  const text = unformattedLine(raw.trim().replace(/^(?:#+|[-*+•]|\d{1,9}[.)])\s+(?:\[.?\]\s+)?/, ""));
  const { title, reason = "" } = readTaskText(splitTaskId(changeIdOf(text)?.title ?? text).rest);
  return [wordsOfTitle(title), reason].filter((statement) => /[\p{L}\p{N}\p{So}]/u.test(statement));
}
