// What is wrong with the format of an artifact.
import type { Translation } from "../../hook-bridge/protocol/refusals/catalog";
import type * as english from "../../hook-bridge/protocol/refusals/faults";

const REORDER = "请在侧边栏或其索引行的 [after:: 编号] 中调整顺序。";

export const FAULTS: Translation<typeof english> = {
  "no-task": ({ id }) => `${id} 没有任务。请添加“- [ ] T-NNN 标题”。`,
  "no-task-id": () => "此任务没有编号。批准计划时会为它分配编号，也可以在开头写上一个未使用的 T-NNN。",
  "repeated-task": ({ id }) => `${id} 被使用了两次。请为其中一个换用未使用的编号。`,
  "unknown-box": ({ box }) => `[${box}] 会被视为未开始。请使用 [ ]、[/]、[x]、[!] 或 [-]。`,
  "stray-task": ({ id }) => `${id} 不属于任何变更。请把它放到“### CHG-YYYYMMDD-NN: 标题”之下。`,
  "no-detail": ({ id }) => `${id} 没有详情段落。请添加“### ${id} 标题”。`,
  "not-in-tasks": ({ id }) => `${id} 在 task.md 中没有任务。请添加任务，或把它的复选框改为 [-]。`,
  "only-in-plan": ({ id }) => `${id} 不在 task.md 中，因此还不是一个变更。请在那里添加“### ${id}: 标题”及其任务。`,
  "mistyped-heading": ({ id }) =>
    `此标题没有指明变更，其下的内容${id ? `会被算作 ${id} 的一部分` : "不会被读取"}。请以“### CHG-YYYYMMDD-NN:”开头${id && "；若确实属于该变更，请改用“####”"}。`,
  "closed-id": ({ id }) => `${id} 是一个已关闭变更的编号。请为此变更换用未使用的编号。`,
  "table-index": () => "表格不会被读作索引。请把每个变更写成“- [ ] 编号 标题 #change”。",
  "repeated-change": ({ id }) => `${id} 出现了两次。请删除其中一个，或换用未使用的编号。`,
  "comment-hides-rest": () => "此注释没有闭合，文件的其余部分都被隐藏。请闭合它。",
  "fence-hides-rest": () => "此代码块没有闭合，文件的其余部分都被隐藏。请闭合它。",
  "merge-conflict": () => "这里开始有合并冲突。请保留其中一方，并删除冲突标记。",
  "no-archive": () => "没有 ARCHIVE 行，整个文件都被视为进行中。请在已结束的内容之上或文件末尾添加“<!-- ARCHIVE -->”。",
  "archive-heading": () => "没有 ARCHIVE 行，整个文件都被视为进行中。请把此标题换成“<!-- ARCHIVE -->”。",
  "second-archive": ({ line }) => `这是第二个 ARCHIVE 行。只有第 ${line} 行的那个有效，请删除多余的一个。`,
  "second-place": ({ folder }) => `这里也有项目文档，但只会读取 ${folder} 中的。请把这些合并过去，然后删除。`,
  "conflict-copy": ({ file }) => `这是同步冲突的副本，不会被读取。请把需要的内容合并到 ${file}，然后删除它。`,
  "rules-unclosed": () => "此代码块没有闭合，其后的文字都会被读作规则。请闭合它。",
  "rules-not-read": () => "这一行没有开启代码块，其中的规则不会被读取。请在行首写三个反引号，并闭合上方的代码块。",
  "rule-is-path": ({ rule }) => `“${rule}”会被读作路径。命令请以“$ ”开头，备注请以“# ”开头。`,
  "rules-kept": () =>
    "规则在代理的命令运行期间被放宽，因此先前的规则仍然有效。请在 Obsidian 中保存项目规则，或亲自编辑其中一个代码块。",
  "lacks-check": ({ id, check }) => `${id} 的计划缺少项目的检查“${check}”。用 pace revise 重新提交即可补上。`,
  "after-in-circle": ({ id, on }) => `${id} 排在 ${on} 之后，但顺序构成了循环，因此永远无法开始。${REORDER}`,
  "after-abandoned": ({ id, on }) => `${id} 排在 ${on} 之后，而后者已被放弃。${REORDER}`,
  "after-unclosed": ({ id, on }) => `${id} 排在 ${on} 之后，后者已不在进行中，但并未在这台电脑上关闭。${REORDER}`,
  "after-unknown": ({ id, on }) => `${id} 排在“${on}”之后，但这不是某一个变更的编号。${REORDER}`,
};
