// Markdown for a pull request: for each change, who approved it, why, its tasks, files, flags, checks and proof.
import { clockOf, dayOf } from "../dates";
import { inertLine, inertProse } from "../markdown/inert";
import { redact } from "../redact";
import { hasPassed, waiverOf } from "../rules/evidence";
import type { CheckRun } from "../schemas/change-record";
import type { BranchState } from "../schemas/filing";
import type { Language } from "../schemas/settings";
import { chineseList, listOf } from "../words";
import { mergeText, shortCommit } from "./branch-words";
import { RECORD_WORDS } from "./record-words";
import { REPORT_WORDS } from "./report-words";
import {
  asPlainText,
  checkLines,
  codeSpan,
  fileLines,
  flagLines,
  placeLines,
  proofFacts,
  taskLines,
  type Recorded,
} from "./work-facts";

const MOST_FILES = 20;

/** A run of the checks, and its checkout as that is now. */
export interface Tested {
  run: CheckRun;
  /** The files that are not what the run saw. Undefined if that is not known. */
  changed: string[] | undefined;
  commit: string | undefined;
  uncommitted: string[];
}

export interface Reported extends Recorded {
  /** False for a plan that has changed since its receipt. */
  isApproved?: boolean;
  place?: BranchState;
  /** Undefined where its branch is checked out nowhere. */
  tested?: Tested[];
}

export interface ReportSetting {
  branch: string | undefined;
  /** Who gives the approvals. */
  person: string | undefined;
  language: Language;
}

/** Several changes stand under their branch's name, the oldest first. */
export function reportText(changes: Reported[], setting: ReportSetting): string {
  if (changes.length === 1) return changes.map((change) => changeText(change, "#", setting)).join("");
  const { branch, language } = setting;
  const title = `# ${REPORT_WORDS[language].changesOf(changes.length, branch && codeSpan(branch))}`;
  return [title, ...changes.map((change) => changeText(change, "##", setting))].join("\n\n");
}

function changeText(reported: Reported, rank: string, setting: ReportSetting): string {
  const { id, plan, record, evidence, place } = reported;
  const { language } = setting;
  const words = RECORD_WORDS[language];
  const section = (title: string, items: string[]): string =>
    `${rank}# ${title}\n\n${items.map((item) => `- ${item}`).join("\n") || words.none}`;
  const accepted = evidence === "signed-off" ? [words["signed-off"]] : [];
  const waiver = waiverOf(reported);
  const checks = [
    ...checkLines(reported, language),
    ...standingLines(reported, language),
    ...(record.failedRuns ? [`${words.failedRuns}: ${record.failedRuns}`] : []),
    ...(waiver ? [`${words.waived}: ${inertLine(waiver)}`] : accepted),
  ];
  const proof = proofFacts(reported, language);
  const merged = place?.merged && asPlainText(mergeText(place, language));
  const blocks = [
    `${rank} ${plan.title}`,
    [id, approvalText(reported, setting), merged].filter(Boolean).join(" · "),
    inertProse(record.summary ?? ""),
    plan.detail && `${rank}# ${words.why}\n\n${plan.detail}`,
    section(words.tasks, taskLines(reported, words)),
    section(words.files, fileLines(reported, words)),
    section(words.flags, flagLines(reported, language)),
    section(words.checks, checks),
    proof.length > 0 && section(words.proof, proof),
  ];
  return redact(blocks.filter(Boolean).join("\n\n"));
}

function approvalText(
  { record: { receipt, answers }, isApproved = true }: Reported,
  { person, language }: ReportSetting,
): string {
  const words = REPORT_WORDS[language];
  if (!receipt || !isApproved) return words.unapproved;
  const at = new Date(receipt.at);
  const device = answers?.findLast(({ kind }) => kind === "approved")?.device;
  const how = RECORD_WORDS[language][receipt.door] + (device === undefined ? "" : ` (${codeSpan(device)})`);
  const who = receipt.door === "import" ? undefined : person && asPlainText(person);
  return words.approved(who, `${dayOf(at)} ${clockOf(at)}`, how);
}

/** What the results are results of. */
function standingLines(reported: Reported, language: Language): string[] {
  const { tested, evidence } = reported;
  const words = REPORT_WORDS[language];
  const named = (files: string[]): string =>
    (language === "zh" ? chineseList : listOf)(files.map(codeSpan), MOST_FILES);
  const ranOn = placeLines(reported, RECORD_WORDS[language]).map(
    (place) => `${RECORD_WORDS[language].ranOn}: ${place}`,
  );
  if (!tested) return ranOn.length > 0 ? [...ranOn, words.notCompared] : [];
  if (evidence === "out-of-date") {
    const changed = [...new Set(tested.flatMap((each) => each.changed ?? []))];
    return [changed.length > 0 ? words.outOfDateFor(named(changed)) : words.outOfDate];
  }
  const exact = tested.flatMap(({ run, changed, commit, uncommitted }) => {
    if (ranOn.length === 0 || changed?.length !== 0 || commit === undefined) return [];
    const [passed, name] = [hasPassed(run), codeSpan(shortCommit(commit))];
    return uncommitted.length > 0 ? words.uncommitted(passed, name, named(uncommitted)) : words.exactly(passed, name);
  });
  return exact.length > 0 ? exact : ranOn;
}
