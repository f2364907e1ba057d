// Only a person changes a project's rules.
import { readRules, sameRules } from "../../artifacts/rule-fences";
import { isException, ruleOf } from "../../artifacts/rule-line";
import { specSections } from "../../artifacts/spec";
import type { Rules } from "../../schemas/rules";
import type { Attempt } from "../attempt";

/** The agent may only put back the rules that hold, where a command has loosened the fences. */
export function keepRules({ target, before = "", after }: Attempt, rulesInForce: () => Rules): string | undefined {
  if (target.kind !== "artifact" || target.name !== "spec.md") return undefined;
  const inForce = rulesInForce();
  if (after === undefined) {
    const hasRules = inForce.never.length + inForce.checks.length > 0;
    return hasRules
      ? "What this would leave of spec.md's rules cannot be checked. Use Edit, with its exact text."
      : undefined;
  }
  const left = readRules(after);
  if (sameRules(left, readRules(before)) || sameRules(left, inForce)) return undefined;
  return "This would change the rules in spec.md's pace-never or pace-verify fence, which only a person may do. Tell them what you propose.";
}

/** The rules of `now` with all that held `earlier`, or undefined if nothing of that is lost. */
export function withEarlier(earlier: Rules, now: Rules): Rules | undefined {
  const meaning = (line: string): string => JSON.stringify({ ...ruleOf(line), line: "" });
  const isIn = (lines: string[], line: string): boolean => lines.map(meaning).includes(meaning(line));
  const excepts = (line: string): boolean => isException(ruleOf(line));
  const lost = earlier.never.filter((line) => !excepts(line) && !isIn(now.never, line));
  const kept = now.never.filter((line) => !excepts(line) || isIn(earlier.never, line));
  const hasChecks = earlier.checks.every((check) => now.checks.includes(check));
  if (lost.length === 0 && kept.length === now.never.length && hasChecks) return undefined;
  const isOnlyLoss = kept.every((line) => earlier.never.includes(line));
  return { never: isOnlyLoss ? earlier.never : [...lost, ...kept], checks: hasChecks ? now.checks : earlier.checks };
}

/** Whether an edit of spec.md takes away or alters anything that sessions are told. */
export function dropsFromSpec(before: string, after: string): boolean {
  const linesOf = (text: string): string[] => specSections(text).flatMap((section) => section.text.split("\n"));
  const left = new Set(linesOf(after));
  return linesOf(before).some((line) => !left.has(line));
}
