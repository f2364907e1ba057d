import { warningText } from "../../hook-bridge/protocol/messages/import-warnings";
import type { Translation } from "../../hook-bridge/protocol/refusals/catalog";
import type * as english from "../../hook-bridge/protocol/refusals/plans";

const UNCLOSED = { "code fence": "代码块", comment: "注释" };

export const PLANS: Omit<Translation<typeof english>, "blocking-fault"> = {
  "empty-plan": () => "计划是空的。请先写好，再重新提交。",
  "unclosed-in-plan": ({ what, line }) => `计划第 ${line} 行的${UNCLOSED[what]}没有闭合。`,
  "rules-changed": () => "在你编辑期间，spec.md 中的规则已有改动。请复制你输入的内容，取消后重新打开。",
  "check-breaks-rule": ({ check, rule }) => `检查“${check}”违反了 spec.md 中的规则“${rule}”。请为计划换一项检查。`,
  "no-predecessor": ({ id }) => `无法排在 ${id} 之后：它既不是进行中的变更，也不是已完成的变更。`,
  "makes-circle": ({ id, after }) => `${id} 不能排在 ${after} 之后：那样会构成循环。`,
  "not-its-turn": () => "此变更排在另一个变更之后，要等后者关闭才能开始。",
  "plan-needs-title": () => "计划没有标题。请以“# 要改什么”这样的标题开头。",
  "plan-needs-task": () => "计划没有任务。请把每项任务写成“- [ ] 要做什么”。",
  "task-needs-text": () => "计划中有一项任务的复选框后面没有文字。",
  "undoes-hand-edits": ({ id, undone }) =>
    [
      `未作修订。${id} 在提交之后被手动编辑过，而这份计划会抹掉这些编辑：`,
      ...undone.dropped,
      ...undone.restored,
      ...undone.moved,
      "请先把它们写进计划。若原样再次提交，它们将被替换。",
    ].join("\n"),
  "unclosed-in-file": ({ file, line, what }) => `${file}:${line}: 此${UNCLOSED[what]}没有闭合。请先闭合它。`,
  "archived-meanwhile": ({ id, file }) => `${id} 已不在 ${file} 的 ARCHIVE 行之上。`,
  "no-twin": ({ id }) => `task.md 中并没有两个编号为 ${id} 的变更。请先等本库同步完成。`,
  "no-such-file": ({ path }) => `文件 ${path} 不存在。`,
  "plan-too-large": ({ name }) => `${name} 超过了计划的 1 MB 上限。请拆分它。`,
  "unreadable-todos": ({ path }) => `${path} 中的“todos”不是每项都带“content”的 YAML 列表。请核对引号和缩进。`,
  "empty-import": ({ path }) => `${path} 是空的，没有任务。`,
  "not-a-plan": ({ path, warnings }) =>
    [
      `${path} 中没有任务：它像是设计稿或其他文档，而不是计划。`,
      "请导入与它配套的计划或 tasks.md，或添加“### Task 1: …”标题或“- [ ] 1. …”条目。",
      ...warnings.map((warning) => warningText(warning, "zh")),
    ].join(""),
};
