// The two fences of spec.md that hold a project's rules.
import { fenced } from "../markdown/inert";
import { scanAll, scanFences, type Fence, type Line, type Scan } from "../markdown/lines";
import { commandsOf, entryOf } from "../markdown/script-lines";
import { applySplices, insertBlock, type Splice } from "../markdown/splice";
import type { Fault } from "../plan/change";
import { refusal, stated } from "../refusal";
import { RULE_IS_PATH, RULES_NOT_READ, RULES_UNCLOSED } from "../refusals/faults";
import { UNCLOSED_IN_FILE } from "../refusals/plans";
import type { Rules } from "../schemas/rules";
import { isUnlikelyPath, ruleOf } from "./rule-line";

/** What stands in each kind of fence, comments included. */
export type RuleTexts = Record<"never" | "verify", string>;
type Kind = keyof RuleTexts;

const OPENER = /[`~'·]{2}\s{0,9}pace[-_ ‐–]?(never|verify)\b/i;
const QUOTE = /^(?: {0,3}> ?)+/gm;

function kindOf(fence: Fence | undefined): Kind | undefined {
  const word = fence && OPENER.exec(fence.opener.raw)?.[1]?.toLowerCase();
  return word === "never" || word === "verify" ? word : undefined;
}

export function isRuleFence({ fence }: Line): boolean {
  return kindOf(fence) !== undefined;
}

/** A fence counts in a callout too. A comment that is never closed is a slip, and hides no rule. */
function scanSpec(text: string): Scan {
  const unquoted = text.replace(QUOTE, "");
  const scan = scanAll(unquoted);
  return scan.unclosed?.what === "comment" ? { ...scanFences(unquoted), unclosed: scan.unclosed } : scan;
}

function bodyOf(lines: Line[], kind: Kind): Line[] {
  return lines.filter(
    (line) => kindOf(line.fence) === kind && line !== line.fence?.opener && line !== line.fence?.closer,
  );
}

export function ruleTexts(spec: string): RuleTexts {
  const { lines } = scanSpec(OPENER.test(spec) ? spec : "");
  const textOf = (kind: Kind): string =>
    bodyOf(lines, kind)
      .map(({ raw, fence }) => raw.slice(Math.min(fence?.indent ?? 0, raw.length - raw.trimStart().length)))
      .join("\n")
      .trim();
  return { never: textOf("never"), verify: textOf("verify") };
}

export function rulesIn({ never, verify }: RuleTexts): Rules {
  return { never: never.split("\n").map(entryOf).filter(Boolean), checks: commandsOf(verify.split("\n")) };
}

export function readRules(spec: string): Rules {
  return rulesIn(ruleTexts(spec));
}

export function sameRules(one: Rules, other: Rules): boolean {
  return JSON.stringify([one.never, one.checks]) === JSON.stringify([other.never, other.checks]);
}

/** Where what was typed does not do what it looks like. */
export function ruleFaults(spec: string): Fault[] {
  if (!OPENER.test(spec)) return [];
  const { lines } = scanSpec(spec);
  const file = "spec.md";
  const entries = new Set(bodyOf(lines, "never"));
  return lines.flatMap((line): Fault | [] => {
    const { fence, raw, data, number } = line;
    const at = { file, line: number };
    if (fence?.opener === line) return kindOf(fence) && !fence.closer ? { ...at, ...stated(RULES_UNCLOSED) } : [];
    // A longer fence may show an example, and prose may name a fence.
    const shown = fence ? (raw.trim().startsWith(fence.mark) ? raw : "") : data;
    if (OPENER.exec(shown.trim().replace(/^[`~'·]+(?=[`~'·]{2})/, ""))?.index === 0)
      return { ...at, ...stated(RULES_NOT_READ) };
    const rule = entryOf(raw);
    return entries.has(line) && fence?.closer && isUnlikelyPath(ruleOf(rule))
      ? { ...at, ...stated(RULE_IS_PATH, { rule }) }
      : [];
  });
}

/** Puts each text that differs into the first fence of its kind, or into a new one, and drops the other such fences. */
export function writeRules(spec: string, texts: RuleTexts): string {
  const { unclosed } = scanSpec(spec);
  if (unclosed) throw refusal(UNCLOSED_IN_FILE, { file: "spec.md", ...unclosed });
  const present = ruleTexts(spec);
  const changed = (["verify", "never"] as const).filter((kind) => texts[kind] !== present[kind]);
  return changed.reduce((text, kind) => applySplices(text, fenceSplices(text, kind, texts[kind])), spec);
}

function fenceSplices(spec: string, kind: Kind, body: string): Splice[] {
  const block = fenced(`pace-${kind}`, [body]);
  const { lines } = scanSpec(spec);
  const written = scanFences(spec).lines;
  const fences = lines.flatMap((line) =>
    line.fence?.opener === line && kindOf(line.fence) === kind ? line.fence : [],
  );
  if (fences.length === 0) return insertBlock(spec, spec.length, block);
  return fences.flatMap((fence, index): Splice | [] => {
    const first = written[fence.opener.number - 1];
    const last = written[(lines.findLast((line) => line.fence === fence)?.number ?? 0) - 1];
    if (!first || !last) return [];
    if (index > 0) return { start: first.start, end: last.next, text: "" };
    const lead = first.raw.slice(0, first.raw.indexOf(fence.mark));
    const text = lead + block.replaceAll("\n", `\n${lead.replace(/[^>\s]/g, " ")}`);
    return { start: first.start, end: last.end, text };
  });
}
