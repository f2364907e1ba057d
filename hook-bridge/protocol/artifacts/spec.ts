import { headingOf, isRule } from "../markdown/line-forms";
import { scanAll, type Line } from "../markdown/lines";
import { isRuleFence } from "./rule-fences";

export interface SpecSection {
  text: string;
  /** What must not be done is the last thing that a brief may lose. */
  prohibits: boolean;
}

const PROHIBITION =
  /prohibit|forbid|\bnever\b|\bdo not\b|\bdon['’]t\b|\bmust not\b|\bavoid\b|禁止|禁用|严禁|不得|不要/i;

/** spec.md by second-level section, without rules, comments, unfilled placeholders, or headings left with nothing under them. */
export function specSections(text: string): SpecSection[] {
  const groups: Line[][] = [[]];
  for (const line of scanAll(text).lines.filter(isFilled)) {
    if (headingOf(line)?.level === 2) groups.push([]);
    groups.at(-1)?.push(line);
  }
  return groups
    .map((lines) => withoutEmptyHeadings(lines).map((line) => (line.fence ? line.raw : line.data.trimEnd())))
    .filter((lines) => lines.length > 0)
    .map((lines) => ({ text: lines.join("\n"), prohibits: lines.some((line) => PROHIBITION.test(line)) }))
    .sort((one, other) => rank(other) - rank(one));
}

function rank({ text, prohibits }: SpecSection): number {
  return Number(prohibits) + Number(PROHIBITION.test(text.split("\n", 1).join("")));
}

function isFilled(line: Line): boolean {
  if (line.fence) return !isRuleFence(line);
  if (line.data.trim() === "" || isRule(line) || headingOf(line)?.level === 1) return false;
  // A placeholder is the whole of a line's value: "- Language: [fill in]", "{{name}}", "TODO".
  const value = line.data.replace(/^[\s>]*(?:[-*+]\s)?(?:[^:：]{1,40}[:：])?/, "").trim();
  return (
    !/^(?:\[[^\]]*\]|\{\{[^}]*\}\}|TODO|TBD|待填写|待补充|\.{3}|…)$/i.test(value) ||
    PROHIBITION.test(line.data.replace(value, ""))
  );
}

function withoutEmptyHeadings(lines: Line[]): Line[] {
  const kept: Line[] = [];
  for (const line of lines.toReversed()) {
    const level = headingOf(line)?.level;
    const below = kept.at(-1);
    const empty = level !== undefined && (!below || (headingOf(below)?.level ?? Infinity) <= level);
    if (!empty) kept.push(line);
  }
  return kept.reverse();
}
