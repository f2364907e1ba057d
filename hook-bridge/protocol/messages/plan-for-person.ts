// A plan as the person reads it in the terminal, before answering it.
import { diffLines } from "diff";
import type { Change, Plan } from "../plan/change";
import { planText } from "../plan/plan-text";
import { clip, counted } from "../words";
import { planFlags } from "../work/flags/plan-flags";
import { namedFlags } from "./shown-change";

const LINE_LIMIT = 400;
const MOST_LINES = { detail: 12, tasks: 30, scope: 8, checks: 12, difference: 30 };

/** With `earlier`, which the person has read, only what differs from it. `more` says where the whole plan is. */
export function planForPerson(change: Change, earlier: Plan | undefined, more: string): string {
  const cuts: string[] = [];
  const fit = (part: keyof typeof MOST_LINES, lines: string[]): string[] => {
    const shown = lines.slice(0, MOST_LINES[part]).map((line) => clip(line, LINE_LIMIT));
    if (shown.join("\n") !== lines.join("\n")) cuts.push(part);
    return lines.length > shown.length ? [...shown, `… ${counted(lines.length - shown.length, "more line")}`] : shown;
  };
  const tasks = (): string[] => {
    const titles = change.tasks.map(({ id, title }) => `- ${id} ${title}`);
    const whole = change.tasks.flatMap(({ details }, index) => [titles[index] ?? "", ...indented(details)]);
    if (whole.length <= MOST_LINES.tasks) return fit("tasks", whole);
    // Every task's title says more than the details of the first few.
    cuts.push("tasks");
    return fit("tasks", titles);
  };
  const body = earlier
    ? ["What changed since you last read it:", ...fit("difference", changedLines(earlier, change))]
    : [...fit("detail", linesOf(change.detail)), ...tasks()];
  const listed = (label: string, part: "scope" | "checks", none: string): string[] =>
    change[part].length > 0 ? [`${label}:`, ...fit(part, change[part].flatMap(indented))] : [`${label}: ${none}`];

  return [
    `PACE: ${change.id} "${clip(change.title, LINE_LIMIT)}" waits for your approval.`,
    ...body,
    ...listed("Scope", "scope", "any file"),
    ...listed("Checks", "checks", "none"),
    ...(change.checks.length > 0 ? ["The checks may also run in a temporary copy, without the change."] : []),
    ...namedFlags(planFlags(change)),
    ...(cuts.length > 0 ? [`This is cut short. ${more}`] : []),
  ].join("\n");
}

function changedLines(before: Plan, after: Plan): string[] {
  return diffLines(planText(before), planText(after)).flatMap(({ added, removed, value }) =>
    added || removed
      ? linesOf(value)
          .filter((line) => !/^`{3,}(?:pace-\w+)?$/.test(line))
          .map((line) => `${added ? "+" : "-"} ${line.replace(/^- /, "")}`)
      : [],
  );
}

function linesOf(text: string): string[] {
  return text.split("\n").filter((line) => line.trim() !== "");
}

function indented(text: string): string[] {
  return linesOf(text).map((line) => `    ${line}`);
}
