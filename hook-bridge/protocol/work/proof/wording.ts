// A proof in sentences of plain text, for the model, the notes and the screens.
import type { Doubt, Proof, Trial } from "../../schemas/proof";
import type { Language } from "../../schemas/settings";
import { chineseList, clip, listOf } from "../../words";
import { titles, titlesInChinese } from "../flags/wording";
import { isNoticed, verdictOf } from "./verdict";

const MOST_TASKS = 8;

const en = {
  proven: (tests: string[], count: number) =>
    `Proven: without the change's source, ${titles(tests, count)} fail${count === 1 ? "s" : ""}.`,
  loads: "Without the change's source the checks fail, but no test was seen to: the code may only no longer load.",
  unproven: "Unproven: the new tests also pass without the change's source.",
  inconclusive: (why: string) => `Inconclusive: ${why}`,
  notAsked: "Not proven yet: proof runs only on request.",
  stillPass: "The tests also pass without the change's source. No new test was found in it.",
  oldTestsPass: "Nothing more fails with the tests as they were.",
  oldTestsFail: (count: number) => `Of the tests as they were, ${count} now fail${count === 1 ? "s" : ""}.`,
  oldTestsUnloaded: "The tests as they were no longer build or load.",
  oldTestsUnknown: (why: string) => `Whether the tests as they were still pass is not known: ${why}`,
  oldCodeUnknown: (why: string) => `What the checks did before the change is not known: ${why}`,
  noticed: (tasks: string[]) =>
    `The checks fail without ${listOf(tasks, MOST_TASKS)}${tasks.length > 1 ? ", each taken out alone" : ""}.`,
  unnoticed: (tasks: string[]) =>
    `No test notices when ${listOf(tasks, MOST_TASKS)} ${tasks.length > 1 ? "are" : "is"} taken out.`,
  tasksUnknown: (tasks: string[], why: string) => `Not known for ${listOf(tasks, MOST_TASKS)}: ${why}`,
  doubts: {
    "not-asked": () => "proof runs only on request.",
    "out-of-time": () => "the time for it ran out.",
    interrupted: () => "the run was interrupted.",
    "not-kept": (file) => `${file} cannot be put back, because its earlier content is not known.`,
    overlap: () => "later work changed the same lines.",
    "too-large": () => "the checkout is too large to copy.",
    "no-copy": (cause) => `no copy could be made (${cause}).`,
    "copy-differs": (check) => `"${check}" behaves differently in an untouched copy, which has no .git.`,
    "source-not-run": () => "the checks were not seen to run the changed source. They may run an old build.",
    "tests-not-run": () => "the checks were not seen to run the changed tests.",
    "unknown-language": () => "for this language, nothing shows that the copy ran its own source.",
    flaky: () => "a test failed once, and not when it ran again.",
  } satisfies Record<Doubt, (about: string) => string>,
};

const zh: typeof en = {
  proven: (tests, count) => `已证实：去掉这项变更的源码后，${titlesInChinese(tests, count)}未通过。`,
  loads: "去掉这项变更的源码后检查未通过，但没有看到任何测试失败：可能只是代码无法加载。",
  unproven: "未证实：去掉这项变更的源码后，新增的测试仍然通过。",
  inconclusive: (why) => `无法判定：${why}`,
  notAsked: "尚未证实：仅在手动请求时才会验证。",
  stillPass: "去掉这项变更的源码后测试仍然通过。没有发现它新增了测试。",
  oldTestsPass: "把测试恢复原样后，没有出现更多失败。",
  oldTestsFail: (count) => `原有的测试中，有 ${count} 个现在未通过。`,
  oldTestsUnloaded: "原有的测试已无法构建或加载。",
  oldTestsUnknown: (why) => `不知道原有的测试按原样是否仍能通过：${why}`,
  oldCodeUnknown: (why) => `不知道变更之前检查的结果：${why}`,
  noticed: (tasks) => `单独去掉 ${chineseList(tasks, MOST_TASKS)} 后，检查未通过。`,
  unnoticed: (tasks) => `去掉 ${chineseList(tasks, MOST_TASKS)} 后，没有测试察觉。`,
  tasksUnknown: (tasks, why) => `${chineseList(tasks, MOST_TASKS)} 的结果未知：${why}`,
  doubts: {
    "not-asked": () => "仅在手动请求时才会验证。",
    "out-of-time": () => "时间已用完。",
    interrupted: () => "运行被中断。",
    "not-kept": (file) => `${file} 无法恢复原样，因为不知道它原先的内容。`,
    overlap: () => "之后的改动修改了相同的行。",
    "too-large": () => "工作目录太大，无法复制。",
    "no-copy": (cause) => `无法创建副本（${cause}）。`,
    "copy-differs": (check) => `“${check}”在未改动的副本（不含 .git）中表现不同。`,
    "source-not-run": () => "没有看到检查运行改动过的源码，它们运行的可能是旧的构建产物。",
    "tests-not-run": () => "没有看到检查运行改动过的测试。",
    "unknown-language": () => "对于这种语言，无法确认副本运行的是它自己的源码。",
    flaky: () => "有测试失败了一次，再次运行时却没有失败。",
  },
};

const WORDS = { en, zh };

/** The most telling first. Tasks with one answer share a sentence. `isBrief` leaves out what nobody has to act on. */
export function proofSentences(proof: Proof | undefined, language: Language, isBrief = false): string[] {
  if (!proof) return [];
  const words = WORDS[language];
  const { oldCode, oldSource, oldTests, tasks = {} } = proof;
  // What kept the first run from an answer kept the others too, and is said once.
  const isNews = (trial: Trial | undefined): boolean => !oldSource?.doubt || trial?.doubt !== oldSource.doubt;
  const ids = Object.keys(tasks).length > 1 ? Object.keys(tasks).filter((id) => isNews(tasks[id])) : [];
  const having = (noticed: boolean): string[] => ids.filter((id) => isNoticed(proof, id) === noticed);
  const unknown = ids.filter((id) => isNoticed(proof, id) === undefined);
  const reasonFor = (id: string): string => describeDoubt(tasks[id], language);
  return [
    sourceSentence(proof, language, isBrief),
    oldTests && isNews(oldTests) && (!isBrief || oldTests.doubt) && testsSentence(oldTests, language),
    oldCode?.doubt && words.oldCodeUnknown(describeDoubt(oldCode, language)),
    having(false).length > 0 && words.unnoticed(having(false)),
    !isBrief && having(true).length > 0 && words.noticed(having(true)),
    ...[...new Set(unknown.map(reasonFor))].slice(0, 3).map((why) =>
      words.tasksUnknown(
        unknown.filter((id) => reasonFor(id) === why),
        why,
      ),
    ),
  ].filter((sentence) => typeof sentence === "string");
}

export function describeDoubt(trial: Trial | undefined, language: Language): string {
  return WORDS[language].doubts[trial?.doubt ?? "not-asked"](clip(trial?.about ?? "", 80).replace(/\s+/g, " "));
}

function sourceSentence(proof: Proof, language: Language, isBrief: boolean): string | undefined {
  const words = WORDS[language];
  const { oldSource: trial } = proof;
  if (!trial) return undefined;
  if (trial.outcome === "failed")
    return words.proven(trial.failed?.slice(0, isBrief ? 1 : undefined) ?? [], trial.count ?? 0);
  if (trial.outcome === "unloaded") return words.loads;
  if (trial.outcome === "passed") return verdictOf(proof) === "unproven" ? words.unproven : words.stillPass;
  return trial.doubt === "not-asked" ? words.notAsked : words.inconclusive(describeDoubt(trial, language));
}

function testsSentence(trial: Trial, language: Language): string {
  const words = WORDS[language];
  if (trial.outcome === "failed") return words.oldTestsFail(trial.count ?? 0);
  if (trial.outcome === "inconclusive") return words.oldTestsUnknown(describeDoubt(trial, language));
  return trial.outcome === "passed" ? words.oldTestsPass : words.oldTestsUnloaded;
}
