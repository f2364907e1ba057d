import type { Language } from "../schemas/settings";
import type { Reason } from "./needs";

/** For the screens, and for the person's own command. */
export const REASON_WORDS: Record<Language, Record<Reason, string>> = {
  en: {
    permission: "Asks for permission",
    question: "Asks you",
    reopen: "Asks to reopen",
    dialog: "Plan mode is waiting",
    stale: "Changed since approval",
    revised: "Revised plan",
    unchanged: "Resubmitted unchanged",
    approve: "Plan to approve",
    "sign-off": "Sign-off due",
    blocked: "Blocked task",
    failed: "Checks failed",
    "gave-up": "Left unfinished",
    unrevised: "Not revised yet",
    interrupted: "Stopped by an error",
    flagged: "Flagged work",
    unclosed: "Ready to close",
    confirm: "Earlier approvals",
  },
  zh: {
    permission: "请求权限",
    question: "向你提问",
    reopen: "请求重新打开",
    dialog: "计划模式等待答复",
    stale: "批准后有改动",
    revised: "计划已修订",
    unchanged: "原样重新提交",
    approve: "计划待批准",
    "sign-off": "待验收",
    blocked: "任务受阻",
    failed: "检查未通过",
    "gave-up": "未完成即停止",
    unrevised: "尚未修订",
    interrupted: "因错误而停止",
    flagged: "有提示的变更",
    unclosed: "可以关闭",
    confirm: "以往的批准",
  },
};
