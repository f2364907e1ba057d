import { CHINESE_PHASES } from "../../hook-bridge/protocol/messages/record-words";
import type { Translation } from "../../hook-bridge/protocol/refusals/catalog";
import type * as english from "../../hook-bridge/protocol/refusals/changes";
import type { Phase } from "../../hook-bridge/protocol/rules/phase";
import { chineseList } from "../../hook-bridge/protocol/words";

export const CHANGES: Translation<typeof english> = {
  "no-live-change": () => "没有进行中的变更。",
  "not-live": ({ id }) => `${id} 不是进行中的变更。`,
  "which-change": ({ live }) => `请指明变更：${withPhases(live)}。`,
  "not-among-live": ({ id, live }) => `${id} 不是进行中的变更。进行中的有：${withPhases(live)}。`,
  "nothing-to-approve": ({ id }) => `${id} 在 task.md 中没有任务，因此没有可批准的内容。`,
  "being-closed": ({ id }) => `${id} 正在关闭。请再关闭一次以完成。`,
  "changed-while-read": ({ id }) => `${id} 在你查看期间有了改动。请先查看新的内容。`,
  "dialog-closed": () => "Claude Code 的计划对话框已关闭，无需再答复。",
  "dialog-changed": () => "计划在你查看期间有了改动。请先查看新的内容。",
  "nothing-to-revoke": ({ id }) => `${id} 没有可撤回的批准。`,
  "rejection-needs-reason": ({ id }) => `请写明否决 ${id} 的理由。`,
  "needs-comment": () => "请先写一条评论，说明需要怎样修改。",
  "no-such-comment": ({ id, number }) => `${id} 没有第 ${number} 条评论。可用 \`pace show\` 列出评论。`,
  "cannot-reopen": ({ id }) => `${id} 不在 task.md 中，因此无法重新打开。`,
  "nothing-to-send-back": ({ id }) => `${id} 在放弃时既未获批准，也没有写过代码，因此没有可退回的内容。`,
  "send-back-unapproved": ({ id }) => `${id} 的计划尚未批准，请改用“要求修改”。`,
  "not-blocked": ({ task, id }) => `${task} 不是 ${id} 中受阻的任务。`,
  "needs-answer": ({ task }) => `请写下 ${task} 所等待的答复。`,
  "none-on-branch": ({ branch }) => `${branch} 上没有变更。要操作其他分支的变更，请指明其 ID。`,
  "no-reopen-question": ({ id }) => `已没有代理在等待重新打开 ${id}。`,
  "no-such-file-in": ({ file, folder }) => `${folder} 中没有文件 ${file}。`,
  "no-such-line": ({ file, line, lines }) => `${file} 没有第 ${line} 行，它共有 ${lines} 行。`,
};

function withPhases(live: { id: string; phase: Phase }[]): string {
  return chineseList(
    live.map(({ id, phase }) => `${id}（${CHINESE_PHASES[phase]}）`),
    6,
  );
}
