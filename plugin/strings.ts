// The words that several features share.
import type { ShownWork } from "../hook-bridge/protocol/devices/notes";
import type { TaskStatus } from "../hook-bridge/protocol/markdown/box-status";
import { CHINESE_PHASES } from "../hook-bridge/protocol/messages/record-words";
import type { Phase } from "../hook-bridge/protocol/rules/phase";
import { counted } from "../hook-bridge/protocol/words";
import { translated } from "./language";

export const PHASE_NAMES = translated<Record<Phase, string>>(
  {
    pending: "Pending",
    stale: "Stale",
    "on-hold": "On hold",
    executing: "Executing",
    verifying: "Verifying",
    verified: "Verified",
  },
  CHINESE_PHASES,
);

export const STATUS_NAMES = translated<Record<TaskStatus, string>>(
  { " ": "Not started", "/": "Under way", x: "Done", "!": "Blocked", "-": "Skipped" },
  { " ": "未开始", "/": "进行中", x: "已完成", "!": "受阻", "-": "已跳过" },
);

export const WORDS = translated(
  {
    title: "PACE Control",
    openCenter: "Open control center",
    needsYou: "Needs you",
    projects: "Projects",
    readingProjects: "Reading projects…",
    whichProject: "Choose a project",
    removed: "removed",
    commentOn: (what: string) => `Comment on ${what}`,
    unknownProject: (name: string, known: string[]) =>
      `No project is named “${name}”.${known.length > 0 ? ` Do you mean ${known.join(" or ")}?` : ""}`,
    cancel: "Cancel",
    failed: "Checks failed",
    waived: "Waived",
    flagged: "Flagged",
    progress: (done: number, total: number) => `${done} of ${total} tasks done`,
    unchangedLines: (count: number) => counted(count, "unchanged line"),
    required: (label: string) => `Fill in “${label}”.`,
    nothingToPick: "There is nothing that this applies to right now.",
    oldInstaller:
      "PACE Control needs a newer Obsidian installer. Download Obsidian again, and install it over this one.",
  },
  {
    title: "PACE Control",
    openCenter: "打开控制中心",
    needsYou: "待你处理",
    projects: "项目",
    readingProjects: "正在读取项目…",
    whichProject: "选择项目",
    removed: "已移除",
    commentOn: (what) => `评论 ${what}`,
    unknownProject: (name, known) =>
      `没有名为“${name}”的项目。${known.length > 0 ? `是不是 ${known.join(" 或 ")}？` : ""}`,
    cancel: "取消",
    failed: "检查未通过",
    waived: "已豁免",
    flagged: "有提示",
    progress: (done, total) => `已完成 ${done}/${total} 项任务`,
    unchangedLines: (count) => `${count} 行未改动`,
    required: (label) => `请填写“${label}”。`,
    nothingToPick: "目前没有适用的对象。",
    oldInstaller: "PACE Control 需要更新的 Obsidian 安装程序。请重新下载 Obsidian 并覆盖安装。",
  },
);

export const CHECK_NAMES = translated<Record<ShownWork["checks"][number]["outcome"], string>>(
  {
    passed: "Passed",
    failed: "Failed",
    "timed-out": "Timed out",
    interrupted: "Interrupted",
    unrun: "Not run",
    "out-of-date": "Out of date",
  },
  {
    passed: "已通过",
    failed: "未通过",
    "timed-out": "已超时",
    interrupted: "已中断",
    unrun: "未运行",
    "out-of-date": "已过期",
  },
);

export const FILE_STATUS_NAMES = translated<Record<ShownWork["files"][number]["status"], string>>(
  { added: "Added", modified: "Modified", deleted: "Deleted" },
  { added: "新增", modified: "已修改", deleted: "已删除" },
);
