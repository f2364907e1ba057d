// What `pace verify` tells the model: the verdict first, then what explains a failure.
import { redact } from "../redact";
import { comparedResults, type Compared } from "../rules/failures";
import type { CheckRun } from "../schemas/change-record";
import type { Flag } from "../schemas/flag";
import { clip, counted } from "../words";
import type { TestFailure } from "../work/test-output/report";
import { RECORD_WORDS } from "./record-words";
import { namedFlags } from "./shown-change";
import { testsText } from "./test-words";

/** For all that one run says. */
export const MOST_CHARACTERS = 6000;

const ROOM = { results: 1500, flags: 1000, step: 700, passedOutput: 200, leastFailure: 450 };

/** What a check printed. */
export interface Printed {
  output: string;
  report?: { failures: TestFailure[] };
}

export function verdictLines(id: string, run: Pick<CheckRun, "results" | "proof">): string[] {
  const results = comparedResults(run);
  if (results.length === 0) return [];
  const failed = results.filter(({ outcome }) => outcome !== "passed");
  const all = counted(results.length, "check");
  const verdict = failed.length > 0 ? `FAILED ${failed.length} of ${all}` : `passed ${all}`;
  const failedFirst = [...failed, ...results.filter((result) => !failed.includes(result))];
  return [`${id} ${verdict}.`, ...asManyAsFit(failedFirst.map(resultLine), ROOM.results, "check")];
}

export function resultLine(result: Compared): string {
  const { command, outcome, exitCode } = result;
  const exit = outcome === "failed" && exitCode ? ` (exit ${exitCode})` : "";
  const tests = testsText(result, "en");
  return `\`${nameOf(command)}\` ${RECORD_WORDS.en[outcome]}${exit}${tests && `: ${tests}`}`;
}

export function flagLines(flags: Flag[]): string[] {
  const lines = namedFlags(flags).map((line) => clip(line, ROOM.flags / 2));
  return asManyAsFit(lines, ROOM.flags, "flag");
}

/** Where the whole output of the failed checks is, and the next step. It comes last, so that `| tail` keeps it. */
export function closingLines(logs: string[], step: string): string[] {
  const paths = logs.map((path) => `The whole output: ${path}`);
  return [...asManyAsFit(paths, ROOM.step / 2, "output"), clip(redact(step), ROOM.step)];
}

/** The failing tests with their output, the new ones first. Of a check that names none, the two ends of its output. */
export function explanation(run: Pick<CheckRun, "results" | "proof">, printed: Printed[], room: number): string[] {
  const results = comparedResults(run).map((result, index) => ({ ...result, output: "", ...printed[index] }));
  const failed = results.filter(({ outcome }) => outcome !== "passed");
  if (failed.length === 0) {
    const unread = results.flatMap(({ output, report }) => (report ? [] : output.trim().split("\n").slice(-1)));
    const lastLines = unread.filter(Boolean).map((line) => clip(redact(line), ROOM.passedOutput));
    return asManyAsFit(lastLines, 2 * ROOM.passedOutput, "line");
  }
  const parts = failed
    .flatMap(({ command, outcome, output, report, failures: names, newFailures }) => {
      const tests = (report?.failures ?? []).map((failure, index) => {
        const isOld = newFailures !== undefined && !newFailures.includes(names?.[index] ?? "");
        return {
          title: `${clip(redact(failure.name), 200)}${isOld ? " (failed before)" : ""}`,
          text: failure.output,
          isOld,
        };
      });
      const isExplained = outcome === "failed" && tests.some(({ text }) => text !== "");
      return isExplained || output.trim() === ""
        ? tests
        : [{ title: nameOf(command), text: output, isOld: false }, ...tests];
    })
    .sort((one, other) => Number(one.isOld) - Number(other.isOld));

  const shown = parts.slice(0, Math.max(1, Math.floor((0.8 * room) / ROOM.leastFailure)));
  const named = parts.slice(shown.length).map(({ title }) => `--- ${title}`);
  const rest = asManyAsFit(named, 0.2 * room, "failure");
  let left = room - rest.join("\n").length - 1;
  const told = shown.map(({ title, text }, index) => {
    const share = Math.floor(left / (shown.length - index)) - title.length - 6;
    const part = `--- ${title}\n${bothEnds(redact(text).trim(), share)}`.trimEnd();
    left -= part.length + 1;
    return part;
  });
  return [...told, ...rest];
}

function nameOf(command: string): string {
  return clip(redact(command).replace(/\s+/g, " "), 100);
}

/** A compiler's first error and a script's last words are at opposite ends. */
function bothEnds(text: string, room: number): string {
  if (text.length <= room) return text;
  const gap = "\n[…]\n";
  const half = Math.floor((room - gap.length) / 2);
  return half > 0 ? clip(text, half) + gap + text.slice(-half).replace(/^[\uDC00-\uDFFF]/, "") : "";
}

function asManyAsFit(lines: string[], room: number, noun: string): string[] {
  let left = room - 30;
  const fitting = lines.findIndex((line) => (left -= line.length + 1) < 0);
  return fitting < 0 ? lines : [...lines.slice(0, fitting), `… ${counted(lines.length - fitting, `more ${noun}`)}`];
}
