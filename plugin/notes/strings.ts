import type { NoteStatus } from "../../hook-bridge/protocol/notes/note";
import type { NoteKind } from "../../hook-bridge/protocol/notes/note-path";
import { counted } from "../../hook-bridge/protocol/words";
import { translated } from "../language";

export const NEW_NOTE = translated<Record<NoteKind, string>>(
  { thought: "New thought", knowledge: "New knowledge note" },
  { thought: "新建想法", knowledge: "新建知识笔记" },
);

export const NOTE_STATUS_NAMES = translated<Record<NoteStatus, string>>(
  { discussing: "discussing", concluded: "concluded", archived: "archived" },
  { discussing: "讨论中", concluded: "已有结论", archived: "已归档" },
);

export const TEXT = translated(
  {
    title: "Title",
    summary: "Summary",
    summaryHint: "Optional. The one thing to know, in at most 80 characters. Sessions are told this.",
    projects: "Projects",
    projectsHint: "Names, with commas between them. Only sessions in these projects are told of the note.",
    create: "Create",
    mark: (status: string) => `Mark this note as ${status}`,
    plan: "Turn this thought into a change",
    toKnowledge: "Turn this thought into knowledge",
    keepName: (doubt: string) => `${doubt} To keep the name, choose Create again.`,
    promote: "Promote a finding or correction to a knowledge note",
    promoteOne: (title: string) => `Promote “${title}” to a knowledge note`,
    whichFinding: "Choose a finding or a correction",
    brief: "Preview the next session's brief",
    briefButton: "Preview the brief",
    briefTitle: (project: string) => `The next session in ${project} is told`,
    briefSize: (length: number) => `${length.toLocaleString("en")} of at most 9,500 characters`,
    panel: "Notes and findings",
    open: (count: number) => `${count} open`,
    findings: "Open findings",
    adopted: "Adopted, without a note",
    corrections: "Corrections",
    notes: "Notes",
    unassigned: "Thoughts with no project",
    unassignedHint: (project: string) =>
      `No session is told of these. Add ${project} to a thought's projects if it belongs here.`,
    keptAgain: (count: number) =>
      count > 0
        ? `This thought had a knowledge note already. It lacked ${counted(count, "paragraph")}, now at its end.`
        : "This thought has a knowledge note already, with all of its text.",
    noNotes: (project: string) => `No note has ${project} in its projects.`,
    overdue: (days: number) => `Open for ${counted(days, "day")}`,
    more: (count: number) => `and ${count} more`,
    notSeen: (path: string) => `Obsidian does not list ${path} yet. Open it from the file explorer.`,
  },
  {
    title: "标题",
    summary: "摘要",
    summaryHint: "可选。最该知道的一句话，不超过 80 个字符。会话开始时会读到它。",
    projects: "项目",
    projectsHint: "多个名称用逗号分隔。只有这些项目中的会话会读到此笔记。",
    create: "创建",
    mark: (status) => `将此笔记标记为${status}`,
    plan: "将此想法转为变更",
    toKnowledge: "将此想法转为知识",
    keepName: (doubt) => `${doubt}如需保留此名称，请再次点击“创建”。`,
    promote: "将发现或纠正提升为知识笔记",
    promoteOne: (title) => `将“${title}”提升为知识笔记`,
    whichFinding: "选择一条发现或纠正",
    brief: "预览下次会话的简报",
    briefButton: "预览简报",
    briefTitle: (project) => `${project} 的下次会话将读到`,
    briefSize: (length) => `${length} 个字符，上限 9500`,
    panel: "笔记与发现",
    open: (count) => `${count} 项待定`,
    findings: "待定的发现",
    adopted: "已采纳，尚无笔记",
    corrections: "纠正",
    notes: "笔记",
    unassigned: "没有项目的想法",
    unassignedHint: (project) => `任何会话都不会读到它们。如果某个想法属于这里，请把 ${project} 加入它的 projects。`,
    keptAgain: (count) =>
      count > 0
        ? `此想法已有知识笔记，其中缺少的 ${count} 段已追加到末尾。`
        : "此想法已有知识笔记，其中包含它的全部文字。",
    noNotes: (project) => `还没有笔记的 projects 包含 ${project}。`,
    overdue: (days) => `已待定 ${days} 天`,
    more: (count) => `还有 ${count} 项`,
    notSeen: (path) => `Obsidian 尚未列出 ${path}，请从文件列表中打开。`,
  },
);
