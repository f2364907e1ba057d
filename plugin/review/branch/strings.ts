import { chineseList, listOf } from "../../../hook-bridge/protocol/words";
import { translated } from "../../language";

export const TEXT = translated(
  {
    copyReport: "Copy the report for a pull request",
    copied: "The report is on the clipboard.",
    overlap: (id: string, title: string, branch: string | undefined, files: string[]) =>
      `${id} “${title}”${branch ? ` on ${branch}` : ""} is still live, and has changed files in this plan's scope: ${listOf(files, 5)}.`,
    openOther: (id: string) => `Open ${id}`,
    wantsToEdit: (file: string) =>
      `An agent wants to edit ${file}, which is in the scope of this closed change. Reopening lets it go on under the approved plan.`,
    itWasAsked: "It was asked to do this, which becomes your comment:",
    reopen: "Reopen",
    keepClosed: "Keep closed",
  },
  {
    copyReport: "复制用于拉取请求的报告",
    copied: "报告已复制到剪贴板。",
    overlap: (id, title, branch, files) =>
      `${branch ? `${branch} 上的 ` : ""}${id}“${title}”仍在进行，并且改动了这份计划范围内的文件：${chineseList(files, 5)}。`,
    openOther: (id) => `打开 ${id}`,
    wantsToEdit: (file) => `代理想要编辑 ${file}，它在这项已关闭变更的范围内。重新打开后，代理可按已批准的计划继续。`,
    itWasAsked: "它收到的请求如下，这会成为你的评论：",
    reopen: "重新打开",
    keepClosed: "保持关闭",
  },
);
