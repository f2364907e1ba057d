// A change's work in Markdown lines, for its walkthrough entry and its report.
import { inertLine } from "../markdown/inert";
import { hasPassed, runsOf } from "../rules/evidence";
import { comparedResults, type Compared } from "../rules/failures";
import type { CheckRun } from "../schemas/change-record";
import type { ClosedChange } from "../schemas/closed-change";
import type { Flag } from "../schemas/flag";
import type { Proof } from "../schemas/proof";
import type { Language } from "../schemas/settings";
import { clip } from "../words";
import { describeFlag } from "../work/flags/wording";
import { proofSentences } from "../work/proof/wording";
import { withoutOldNames } from "../work/renames";
import { RECORD_WORDS, type RecordWords } from "./record-words";
import { testsText } from "./test-words";

const LONGEST_NAME = 200;

/** What a live change and a closed one have in common. */
export type Recorded = Pick<ClosedChange, "id" | "plan" | "record" | "evidence" | "work">;

export function taskLines({ plan }: Recorded, words: RecordWords): string[] {
  return plan.tasks.map(({ id, title, status, reason }) => {
    const box = status === "x" ? words.done : status === "-" ? words.skipped : words.open;
    return `${id} ${title} (${box}${reason ? `: ${reason}` : ""})`;
  });
}

export function fileLines({ work }: Recorded, words: RecordWords): string[] {
  return withoutOldNames(work.files).map(({ path, status, added, removed, omitted, renamedFrom }) => {
    const size = omitted ? words[omitted] : `+${added} −${removed}`;
    return renamedFrom
      ? `${codeSpan(renamedFrom)} → ${codeSpan(path)} (${size})`
      : `${codeSpan(path)} (${words[status]}, ${size})`;
  });
}

export function flagLines({ work }: Recorded, language: Language): string[] {
  return work.flags.map((flag) => `${codeSpan(flag.kind)}: ${flagText(flag, language)}`);
}

/** Of the run that decides. Undefined where the checks have not run on the code as it is. */
export function currentResults(recorded: Recorded): Compared[] | undefined {
  if (!ranOnPresentCode(recorded.evidence)) return undefined;
  const deciding = decidingRun(recorded);
  return deciding ? comparedResults(deciding) : [];
}

/** Of the same run. */
export function currentProof(recorded: Pick<Recorded, "record" | "evidence">): Proof | undefined {
  return ranOnPresentCode(recorded.evidence) ? decidingRun(recorded)?.proof : undefined;
}

export function proofFacts(recorded: Recorded, language: Language): string[] {
  return proofSentences(currentProof(recorded), language).map(asPlainText);
}

export function checkLines(recorded: Recorded, language: Language): string[] {
  const words = RECORD_WORDS[language];
  const { plan, evidence } = recorded;
  const results = currentResults(recorded);
  if (!results) return plan.checks.map((command) => `${codeSpan(command)}: ${words.notRun}`);
  const line = (compared: Compared): string => {
    const { command, outcome, exitCode, durationMs } = compared;
    const tests = testsText(compared, language);
    const result =
      outcome !== "passed" && evidence === "waived" ? `${words[outcome]}, ${words.waived}` : words[outcome];
    const exit = exitCode === null ? "" : `${words.exit} ${exitCode}, `;
    return `${codeSpan(command)}: ${result} (${exit}${(durationMs / 1000).toFixed(1)} s)${tests && `: ${tests}`}`;
  };
  return results.map(line);
}

/** The branch and commit of each run. Empty without git, and where the checks have not run on the final code. */
export function placeLines({ record, evidence }: Recorded, words: RecordWords): string[] {
  if (!ranOnPresentCode(evidence)) return [];
  return runsOf(record).flatMap(({ git }) => {
    if (!git) return [];
    const place = [git.branch, git.commit?.slice(0, 12)].flatMap((name) => (name ? [codeSpan(name)] : [])).join(" @ ");
    return git.dirty ? `${place}, ${words.uncommitted}` : place;
  });
}

export function codeSpan(text: string): string {
  const mark = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return inertLine(mark.length > 1 ? `${mark} ${text} ${mark}` : mark + text + mark);
}

function decidingRun({ record, evidence }: Pick<Recorded, "record" | "evidence">): CheckRun | undefined {
  const runs = runsOf(record);
  return runs.find((run) => !hasPassed(run) && evidence !== "passed") ?? runs[0];
}

function ranOnPresentCode(evidence: Recorded["evidence"]): boolean {
  return evidence === "passed" || evidence === "waived" || evidence === "failed";
}

/** The sentence is made with a number in place of each name, so that the names become code and the rest stays text. */
function flagText(flag: Flag, language: Language): string {
  const names = [flag.file ?? "", ...flag.names];
  const [file, ...others] = names.map((_, index) => `\0${index}\0`);
  return describeFlag({ ...flag, file, names: others }, language)
    .split(/["“]?\0(\d+)\0["”]?/)
    .map((part, index) => (index % 2 === 0 ? escaped(part) : codeSpan(clip(names[Number(part)] ?? "", LONGEST_NAME))))
    .join("");
}

/** For text whose signs must not turn into links, tags or emphasis. */
export function asPlainText(text: string): string {
  return inertLine(escaped(text));
}

function escaped(text: string): string {
  return text.replace(/[\\`*[\]<#]|\b_+|_+\b/g, (signs) => signs.replace(/./g, "\\$&"));
}
