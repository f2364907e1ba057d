import { CHINESE_PHASES } from "../../hook-bridge/protocol/messages/record-words";
import type { Translation } from "../../hook-bridge/protocol/refusals/catalog";
import type * as english from "../../hook-bridge/protocol/refusals/work";
import { chineseList } from "../../hook-bridge/protocol/words";

export const WORK: Translation<typeof english> = {
  "no-live-task": ({ task }) => `${task} 不是进行中的变更的任务。可用 \`pace status\` 列出任务。`,
  "foreign-tasks": ({ tasks, id }) => `${chineseList(tasks)} 不属于 ${id}。未改动任何复选框。`,
  "tasks-held": ({ held }) => `这些任务由你标为受阻或已跳过，因此保持不变：${chineseList(held.map(({ id }) => id))}。`,
  "not-its-task": ({ task, id }) => `${task} 不是 ${id} 的任务。`,
  "checks-unapproved": ({ id, phase }) => `${id} 的状态是“${CHINESE_PHASES[phase]}”，经人批准后才会运行它的检查。`,
  "checks-never-accepted": ({ id }) =>
    `${id} 已关闭，其检查不会再运行：它已被放弃，或没有人在这台电脑上批准过这些检查。`,
  "on-another-branch": ({ id, branch }) => `${id} 在分支 ${branch} 上。请在检出该分支的地方运行。`,
  "task-elsewhere": ({ task, id, title, folder }) =>
    `${task} 是 ${id}“${title}”的任务，该变更属于工作目录 ${folder}。没有改动任何任务框。如果指的正是它，请加上 --change ${id}。`,
  "edits-elsewhere": ({ id, folder }) => `${id} 的改动在 ${folder} 中。请在那里运行 \`pace verify\`。`,
  "no-run-to-prove": ({ id }) => `${id} 的检查还没有在当前代码上完整运行过。请先运行 \`pace verify\`。`,
  "work-is-absent": ({ id }) =>
    `当前工作目录里没有 ${id} 的任何改动，检查结果说明不了它。改动可能在 stash 里，或在别的分支上。`,
  "tasks-still-open": ({ id }) => `${id} 还有未完成的任务，暂时不能验收。`,
  "too-early-to-sign-off": ({ id, phase }) => `${id} 的状态是“${CHINESE_PHASES[phase]}”，暂时不能验收。`,
  "waiver-needs-reason": ({ id }) => `${id} 有检查未通过。如要豁免，请写明理由。`,
  "not-verified": ({ id }) => `${id} 尚未通过验证，暂时不能关闭。`,
  "nothing-found": ({ path }) => `${path} 中没有仅在命令运行期间发现的行。`,
  "nothing-to-undo": ({ id }) => `${id} 没有可撤销的内容。`,
  "nothing-to-redo": ({ id }) => `${id} 没有可重做的内容。`,
  "undo-conflicts": ({ files }) => `未作任何改动。之后的编辑改动了相同的行：${chineseList(files, 20)}。`,
  "has-found-writes": ({ writes }) =>
    [
      "未作任何改动。以下文件是在命令运行期间改动的，可能是你自己的编辑：",
      ...writes.map(({ during, files }) => `- \`${during}\` 运行期间：${chineseList(files, 20)}`),
    ].join("\n"),
  "hunk-outdated": ({ file }) => `${file} 已不是刚才显示的样子，因此未作任何改动。`,
  "redo-conflicts": ({ files, copies }) =>
    `以下文件之后又有编辑，因此没有恢复：${chineseList(files, 20)}。${copies.length > 0 ? `被撤销替换掉的内容仍有保存：${chineseList(copies, 20)}。` : ""}`,
  "content-not-kept": ({ files }) => `未作任何改动。以下文件的旧内容没有保存：${chineseList(files, 20)}。`,
};
