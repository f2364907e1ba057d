import { redact } from "../../redact";
import type { Flag, FlagKind, FlagSentence } from "../../schemas/flag";
import type { Language } from "../../schemas/settings";
import { chineseList, clip, counted, listOf } from "../../words";

type Parts = Pick<Flag, "file" | "names" | "counts">;
type FlagWording = { kind: FlagKind } & Record<Language, (parts: Parts) => string>;

const MOST_NAMED = 5;
const MOST_TITLES = 3;
const LONGEST_TITLE = 80;
const list = (names: string[]): string => listOf(names, MOST_NAMED);
const listInChinese = (names: string[]): string => chineseList(names, MOST_NAMED);

/** The first few of `count` tests. */
export function titles(names: string[], count: number): string {
  const shown = names.slice(0, MOST_TITLES).map((name) => `"${clip(name, LONGEST_TITLE)}"`);
  return shown.join(", ") + (count > shown.length ? ` and ${count - shown.length} more` : "");
}

export function titlesInChinese(names: string[], count: number): string {
  const shown = names.slice(0, MOST_TITLES).map((name) => `“${clip(name, LONGEST_TITLE)}”`);
  return shown.join("、") + (count > shown.length ? ` 等 ${count} 个` : "");
}

const dependencies = (names: string[]): string => (names.length === 1 ? "a dependency" : "dependencies");

const SENTENCES: Record<FlagSentence, FlagWording> = {
  "outside-scope": {
    kind: "drift",
    en: ({ names }) => `Changed outside the scope: ${list(names)}.`,
    zh: ({ names }) => `改动了范围之外的文件：${listInChinese(names)}。`,
  },
  "against-rule": {
    kind: "drift",
    en: ({ names: [rule, ...files] }) => `Changed against the rule "${rule}": ${list(files)}.`,
    zh: ({ names: [rule, ...files] }) => `违反规则“${rule}”改动了：${listInChinese(files)}。`,
  },
  "tasks-skipped": {
    kind: "skipped",
    en: ({ names }) => `The agent skipped ${list(names)}.`,
    zh: ({ names }) => `代理跳过了 ${listInChinese(names)}。`,
  },
  "test-file-deleted": {
    kind: "tests-weakened",
    en: ({ file }) => `The test file ${file} was deleted.`,
    zh: ({ file }) => `测试文件 ${file} 已被删除。`,
  },
  "tests-removed": {
    kind: "tests-weakened",
    en: ({ file, names }) =>
      `${file} lost ${counted(names.length, "test")}: ${list(names.map((name) => `"${name}"`))}.`,
    zh: ({ file, names }) =>
      `${file} 少了 ${names.length} 个测试：${listInChinese(names.map((name) => `“${name}”`))}。`,
  },
  "assertions-removed": {
    kind: "tests-weakened",
    en: ({ file, counts: [count = 0] }) => `${file} lost ${counted(count, "assertion")}.`,
    zh: ({ file, counts: [count] }) => `${file} 少了 ${count} 条断言。`,
  },
  "tests-skipped": {
    kind: "tests-weakened",
    en: ({ file, counts: [count = 0] }) => `${file} gained ${counted(count, "skip")}.`,
    zh: ({ file, counts: [count] }) => `${file} 新增了 ${count} 处跳过。`,
  },
  "tests-focused": {
    kind: "tests-weakened",
    en: ({ file }) => `${file} gained an "only", which keeps other tests from running.`,
    zh: ({ file }) => `${file} 新增了“only”，其他测试因此不会运行。`,
  },
  "subject-mocked": {
    kind: "tests-weakened",
    en: ({ file, names: [module] }) => `${file} now mocks ${module}, which is what it tests.`,
    zh: ({ file, names: [module] }) => `${file} 现在模拟了 ${module}，而这正是它要测试的对象。`,
  },
  "tests-dropped": {
    kind: "tests-weakened",
    en: ({ names, counts: [count = 0] }) =>
      `The checks no longer run ${counted(count, "test")}${names.length > 0 ? `: ${titles(names, count)}` : ""}.`,
    zh: ({ names, counts: [count = 0] }) =>
      `有 ${count} 个测试不再被检查运行${names.length > 0 ? `：${titlesInChinese(names, count)}` : ""}。`,
  },
  "passes-without-source": {
    kind: "unproven",
    en: () => "The change's new tests also pass without its source.",
    zh: () => "去掉这项变更的源码后，它新增的测试仍然通过。",
  },
  "old-tests-fail": {
    kind: "tests-changed",
    en: ({ names, counts: [count = 0] }) => `The tests as they were fail on this code: ${titles(names, count)}.`,
    zh: ({ names, counts: [count = 0] }) => `原有的测试在当前代码上未通过：${titlesInChinese(names, count)}。`,
  },
  "old-tests-unloaded": {
    kind: "tests-changed",
    en: () => "The tests as they were do not build or load on this code.",
    zh: () => "原有的测试在当前代码上无法构建或加载。",
  },
  "tests-edited": {
    kind: "tests-changed",
    en: ({ names }) => `Existing tests were changed in ${list(names)}, and no run shows that they pass as they were.`,
    zh: ({ names }) => `${listInChinese(names)} 中原有的测试已被改动，且没有运行表明它们按原样仍能通过。`,
  },
  "checker-silenced": {
    kind: "silenced",
    en: ({ file, names }) => `${file} gained ${list(names)}, which switches off a type checker or a linter.`,
    zh: ({ file, names }) => `${file} 新增了 ${listInChinese(names)}，它会关闭类型检查或代码检查。`,
  },
  "check-file-changed": {
    kind: "checks-changed",
    en: ({ file, names: [check] }) => `${file} was changed, and the check "${check}" uses it.`,
    zh: ({ file, names: [check] }) => `${file} 已被改动，而检查“${check}”会用到它。`,
  },
  "check-entry-changed": {
    kind: "checks-changed",
    en: ({ file, names: [check, entry] }) => `"${entry}" in ${file} was changed, and the check "${check}" uses it.`,
    zh: ({ file, names: [check, entry] }) => `${file} 中的“${entry}”已被改动，而检查“${check}”会用到它。`,
  },
  "failure-hidden": {
    kind: "cannot-fail",
    en: ({ names: [check] }) => `The check "${check}" hides its own failure.`,
    zh: ({ names: [check] }) => `检查“${check}”会掩盖自身的失败。`,
  },
  "dependencies-added": {
    kind: "dependencies",
    en: ({ file, names }) => `${file} gained ${dependencies(names)} that the plan does not name: ${list(names)}.`,
    zh: ({ file, names }) => `${file} 新增了计划未提及的依赖：${listInChinese(names)}。`,
  },
  "dependencies-removed": {
    kind: "dependencies",
    en: ({ file, names }) => `${file} lost ${dependencies(names)} that the plan does not name: ${list(names)}.`,
    zh: ({ file, names }) => `${file} 移除了计划未提及的依赖：${listInChinese(names)}。`,
  },
  "dependencies-changed": {
    kind: "dependencies",
    en: ({ file, names }) => `${file} changed ${dependencies(names)} that the plan does not name: ${list(names)}.`,
    zh: ({ file, names }) => `${file} 更改了计划未提及的依赖：${listInChinese(names)}。`,
  },
  "hotfix-size": {
    kind: "large-hotfix",
    en: ({ counts: [files = 0, lines = 0] }) =>
      `This hotfix changed ${counted(lines, "line")} in ${counted(files, "file")}.`,
    zh: ({ counts: [files, lines] }) => `这个热修复改动了 ${files} 个文件、${lines} 行。`,
  },
  "code-left": {
    kind: "abandoned",
    en: ({ names }) => `The agent abandoned this change, and its code is still in ${list(names)}.`,
    zh: ({ names }) => `代理放弃了这项变更，但其代码仍留在 ${listInChinese(names)} 中。`,
  },
  "none-ran": {
    kind: "no-tests",
    en: ({ names: [check] }) => `The check "${check}" ran no test.`,
    zh: ({ names: [check] }) => `检查“${check}”没有运行任何测试。`,
  },
  "all-skipped": {
    kind: "no-tests",
    en: ({ names: [check], counts: [count] }) => `The check "${check}" skipped every test (${count}).`,
    zh: ({ names: [check], counts: [count] }) => `检查“${check}”跳过了全部 ${count} 个测试。`,
  },
  "source-ignored": {
    kind: "ignored",
    en: ({ names }) => `The agent wrote source that git ignores, so a clone will lack it: ${list(names)}.`,
    zh: ({ names }) => `代理写入了被 git 忽略的源文件，克隆的仓库里不会有它们：${listInChinese(names)}。`,
  },
  "work-missing": {
    kind: "missing",
    en: ({ names }) => `The checks ran without what the agent wrote in ${list(names)}.`,
    zh: ({ names }) => `检查运行时，代理在 ${listInChinese(names)} 中写入的内容并不在场。`,
  },
  "written-since": {
    kind: "changed-since",
    en: ({ names: [change, ...files] }) => `${change} wrote ${list(files)} after the checks ran.`,
    zh: ({ names: [change, ...files] }) => `检查运行之后，${change} 写入了 ${listInChinese(files)}。`,
  },
  "no-plan": {
    kind: "unplanned",
    en: () => "Code was written with no approved plan.",
    zh: () => "有代码是在没有已批准计划的情况下写下的。",
  },
};

export function raise(sentence: FlagSentence, about: Partial<Parts & Pick<Flag, "line">> = {}): Flag {
  const { kind, en } = SENTENCES[sentence];
  const parts = { counts: [], ...about, names: (about.names ?? []).map(redact) };
  return { kind, detail: oneLine(en(parts)), sentence, ...parts };
}

/** One sentence of plain text. Escape it where it goes into Markdown. */
export function describeFlag(flag: Flag, language: Language): string {
  return oneLine(SENTENCES[flag.sentence][language](flag));
}

/** A check may span lines. */
function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}
