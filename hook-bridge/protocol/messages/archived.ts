// Closed changes as the artifacts tell them, for those of which this computer has no record.
import { readBoard } from "../artifacts/board";
import { indexLinesIn } from "../artifacts/plan-file";
import { readDay } from "../dates";
import { scanAll, scanLive } from "../markdown/lines";
import { planOf } from "../plan/change";
import { OUTCOMES, type ClosedChange, type Outcome } from "../schemas/closed-change";
import { NO_WORK } from "../schemas/summary";
import { RECORD_WORDS } from "./record-words";

/** The latest first. */
export function archivedChanges(taskText: string, planText: string, walkthrough: string): ClosedChange[] {
  const below = (text: string): string => text.slice(scanLive(text).archive?.next ?? text.length);
  const index = new Map(indexLinesIn(scanAll(planText).lines).map(({ id, box }) => [id, box.status]));
  const entries = new Map(
    walkthrough
      .split(/^## /m)
      .map((entry) => [/^\S+ ((?:CHG|HOTFIX)-\d+-\d+)/.exec(entry)?.[1], entry] as const)
      .reverse(),
  );
  return readBoard(below(taskText), below(planText)).changes.map((change) => {
    const entry = entries.get(change.id) ?? "";
    const told = outcomeIn(entry) ?? (change.markers.verified ? "marked" : "unchecked");
    const day = readDay(entry) ?? readDay(change.id.replace(/^\D+/, ""));
    return {
      id: change.id,
      plan: planOf(change),
      record: {},
      closedAt: day === undefined ? 0 : new Date(`${day}T12:00`).getTime(),
      outcome: index.get(change.id) === "-" ? "abandoned" : told,
      evidence: change.checks.length === 0 ? "none" : "unrun",
      work: NO_WORK,
    };
  });
}

function outcomeIn(entry: string): Outcome | undefined {
  const tables = Object.values(RECORD_WORDS);
  return OUTCOMES.find((outcome) =>
    tables.some((words) => entry.includes(`- **${words.outcome}**: ${words[outcome]}`)),
  );
}
