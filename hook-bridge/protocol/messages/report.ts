import { inertLine, inertProse } from "../markdown/inert";
import { redact } from "../redact";
import { waiverOf } from "../rules/evidence";
import type { Language } from "../schemas/settings";
import { RECORD_WORDS } from "./record-words";
import { checkLines, fileLines, flagLines, placeLines, proofFacts, taskLines, type Recorded } from "./work-facts";

/** Markdown for a pull request: why, tasks, files, flags, checks and proof. */
export function reportText(recorded: Recorded, language: Language): string {
  const { id, plan, record, evidence } = recorded;
  const words = RECORD_WORDS[language];
  const section = (title: string, items: string[]): string =>
    `## ${title}\n\n${items.map((item) => `- ${item}`).join("\n") || words.none}`;
  const accepted = evidence === "signed-off" ? [words["signed-off"]] : [];
  const waiver = waiverOf(recorded);
  const checks = [
    ...checkLines(recorded, language),
    ...placeLines(recorded, words).map((place) => `${words.ranOn}: ${place}`),
    ...(record.failedRuns ? [`${words.failedRuns}: ${record.failedRuns}`] : []),
    ...(waiver ? [`${words.waived}: ${inertLine(waiver)}`] : accepted),
  ];
  const proof = proofFacts(recorded, language);
  const blocks = [
    `# ${plan.title}`,
    id,
    inertProse(record.summary ?? ""),
    plan.detail && `## ${words.why}\n\n${plan.detail}`,
    section(words.tasks, taskLines(recorded, words)),
    section(words.files, fileLines(recorded, words)),
    section(words.flags, flagLines(recorded, language)),
    section(words.checks, checks),
    proof.length > 0 && section(words.proof, proof),
  ];
  return redact(blocks.filter(Boolean).join("\n\n"));
}
