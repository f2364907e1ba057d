import { counted } from "../../../hook-bridge/protocol/words";
import { translated } from "../../language";

export const TEXT = translated(
  {
    after: (title: string) => `After “${title}”`,
    afterNothing: "Wait for no other change",
    orderOf: (title: string) => `Change the order of “${title}”`,
    next: "Next",
    queued: "Queued",
    waits: (title: string) => `It comes after “${title}”, and no code is written for it until that is closed.`,
    approveTogether: "Approve plans together",
    approveText: "These plans wait for your approval, in the order in which they will be done.",
    approveAction: (count: number) => `Approve ${counted(count, "plan")}`,
  },
  {
    after: (title) => `排在“${title}”之后`,
    afterNothing: "不等待其他变更",
    orderOf: (title) => `调整“${title}”的顺序`,
    next: "下一个",
    queued: "排队中",
    waits: (title) => `它排在“${title}”之后；在后者关闭之前，不会为它编写代码。`,
    approveTogether: "一并批准计划",
    approveText: "这些计划等待你的批准，按执行顺序排列。",
    approveAction: (count) => `批准 ${count} 个计划`,
  },
);
