import type { Rules } from "../schemas/rules";
import type { BriefPart } from "./brief";

/** `path` is spec.md's. */
export function rulesPart({ never, checks }: Rules, path: string): BriefPart {
  const listed = (lead: string, lines: string[]): string[] =>
    lines.length > 0 ? [lead, ...lines.map((line) => `- ${line}`)] : [];
  const items = [
    ...listed("Never write these files, or run these commands (marked $), under any plan:", never),
    ...listed("These checks are added to every plan:", checks),
  ];
  return { title: "Rules, which only the person changes", path, share: 700, items };
}
