// The sentences of the text for a pull request. Names come to them as Markdown.
import type { Language } from "../schemas/settings";

const en = {
  changesOf: (count: number, branch?: string): string => `${count} changes${branch ? ` on ${branch}` : ""}`,
  approved: (who: string | undefined, when: string, how: string): string =>
    `Approved ${who ? `by ${who} ` : ""}on ${when}, ${how}`,
  unapproved: "No approval of this text is on record",
  exactly: (passed: boolean, commit: string): string =>
    `The checks ${passed ? "passed" : "failed"} on exactly ${commit}.`,
  uncommitted: (passed: boolean, commit: string, files: string): string =>
    `The checks ${passed ? "passed" : "failed"} on code that is in no commit yet: ${commit} with uncommitted changes to ${files}.`,
  outOfDate: "The checks are out of date.",
  outOfDateFor: (files: string): string => `The checks are out of date. Changed since they ran: ${files}.`,
  notCompared: "That is on record, and was not compared with the code as it is now.",
};

const zh: typeof en = {
  changesOf: (count, branch) => `${branch ? `${branch} 上的 ` : ""}${count} 项变更`,
  approved: (who, when, how) => `${who ? `由 ${who} ` : ""}批准于 ${when}，${how}`,
  unapproved: "没有对这份文本的批准记录",
  exactly: (passed, commit) => `检查正是在 ${commit} 上${passed ? "通过" : "未通过"}。`,
  uncommitted: (passed, commit, files) =>
    `检查在尚未提交的代码上${passed ? "通过" : "未通过"}：${commit}，加上 ${files} 中未提交的改动。`,
  outOfDate: "检查结果已过期。",
  outOfDateFor: (files) => `检查结果已过期。运行之后有改动的文件：${files}。`,
  notCompared: "以上来自记录，未与现在的代码比对。",
};

export const REPORT_WORDS: Record<Language, typeof en> = { en, zh };
