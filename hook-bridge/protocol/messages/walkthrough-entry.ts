// The record that closing or abandoning a change files.
import { clockOf, dayOf } from "../dates";
import { withoutCodeBlocks } from "../markdown/code-spans";
import { inertLine, inertProse } from "../markdown/inert";
import { isOpen, type Task } from "../plan/change";
import { redact } from "../redact";
import type { Answer } from "../schemas/answer";
import type { ClosedChange } from "../schemas/closed-change";
import type { Language } from "../schemas/settings";
import { RECORD_WORDS, type RecordWords } from "./record-words";
import { checkLines, codeSpan, fileLines, flagLines, placeLines, proofFacts, taskLines } from "./work-facts";

export function walkthroughEntry(closed: ClosedChange, language: Language): { row: string; entry: string } {
  const { id, plan, record, outcome, work } = closed;
  const words = RECORD_WORDS[language];
  const day = dayOf(new Date(closed.closedAt));
  const approvedAt = record.receipt && new Date(record.receipt.at);
  const field = (label: string, value: string): string => `- **${label}**: ${value}`;
  const list = (label: string, items: string[]): string[] =>
    items.length === 0 ? [field(label, words.none)] : [`- **${label}**`, ...items.map((item) => `  - ${item}`)];
  const ifAny = (label: string, items: string[]): string[] => (items.length > 0 ? list(label, items) : []);
  const deviceOf = (kind: Answer["kind"]): string => {
    const device = record.answers?.findLast((answer) => answer.kind === kind)?.device;
    return device === undefined ? "" : ` (${codeSpan(device)})`;
  };
  const drift = work.flags.flatMap(({ kind, names }) => (kind === "drift" ? names : []));

  const facts = [
    field(words.outcome, outcomeText(closed, words)),
    ...(record.receipt && approvedAt
      ? [
          field(
            words.approved,
            `${dayOf(approvedAt)} ${clockOf(approvedAt)}, ${words[record.receipt.door]}${deviceOf("approved")}`,
          ),
        ]
      : []),
    ...(deviceOf("signed-off") ? [field(words.accepted, words.obsidian + deviceOf("signed-off"))] : []),
    ...(plan.detail ? [field(words.why, `[${words.reasons}](${sectionLink(id, plan.title)})`)] : []),
    ...ifAny(words.flags, flagLines(closed, language)),
    ...list(words.tasks, taskLines({ ...closed, plan: { ...plan, tasks: plan.tasks.map(asFiled) } }, words)),
    ...ifAny(words.comments, commentLines(closed, words)),
    ...list(words.files, fileLines(closed, words)),
    ...ifAny(words.drift, drift.map(codeSpan)),
    ...list(words.checks, checkLines(closed, language)),
    ...ifAny(words.proof, proofFacts(closed, language)),
    ...placeLines(closed, words).map((place) => field(words.ranOn, place)),
    ...(record.failedRuns ? [field(words.failedRuns, String(record.failedRuns))] : []),
  ];
  const gist = outcome === "abandoned" ? `${plan.title} (${words.abandoned})` : plan.title;
  const blocks = [`## ${day} ${id} ${plan.title}`, inertProse(record.summary ?? ""), facts.join("\n")];
  return {
    row: `| ${day} | ${gist.replaceAll("|", "\\|")} | ${id} |\n`,
    entry: `${redact(blocks.filter(Boolean).join("\n\n"))}\n`,
  };
}

function outcomeText({ outcome, reason, work }: ClosedChange, words: RecordWords): string {
  const kinds = [...new Set(work.flags.map(({ kind }) => kind))];
  const told = reason === undefined ? words[outcome] : `${words[outcome]}: ${inertLine(reason)}`;
  return kinds.length > 0 ? `${told}, ${words.withFlags} (${kinds.join(", ")})` : told;
}

/** Without the code that they quote or suggest. */
function commentLines({ record: { answers = [] } }: ClosedChange, words: RecordWords): string[] {
  const said = (text: string): string => inertLine(withoutCodeBlocks(text));
  return answers
    .flatMap(({ comments }) => comments)
    .map(({ number, text, task, file, lines, reply }) => {
      const about = file === undefined ? task : codeSpan(lines ? `${file}:${lines.from}` : file);
      const answered = reply ? ` — ${words.reply}: ${said(reply.text)}` : "";
      return `(${number}) ${about ? `${about}: ` : ""}${said(text)}${answered}`;
    });
}

function asFiled(task: Task): Task {
  return isOpen(task) ? { ...task, status: "-" } : task;
}

/** Obsidian finds a heading whose signs are written as spaces. */
function sectionLink(id: string, title: string): string {
  const heading = `${id} ${title}`
    .replace(/[#|^:%[\]()\\]+/g, " ")
    .replace(/\s+/g, " ")
    .trim();
  return `implementation_plan.md#${heading.replace(/[ <>`]/g, encodeURIComponent)}`;
}
