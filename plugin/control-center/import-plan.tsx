// Importing takes two steps: name the file, then see what it gives.
import type { VNode } from "preact";
import { warningText } from "../../hook-bridge/protocol/messages/import-warnings";
import { undoneLines } from "../../hook-bridge/protocol/plan/undone-edits";
import type { ImportPreview } from "../../hook-bridge/protocol/views/import";
import type { ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { LANGUAGE, translated } from "../language";
import { Banner, CodeList, Inline } from "../ui/components";
import { plainLine } from "../ui/markdown";
import { StatusIcon } from "../ui/progress";
import { ask } from "../ui/prompts";
import { UndoneLines } from "../ui/undone-lines";

export const IMPORT_TEXT = translated(
  {
    title: "Import a plan file",
    formats: "A plan from Superpowers, Spec Kit, OpenSpec, Kiro, Cursor, Codex or plan mode becomes a change.",
    file: "Plan file",
    fileHint: "Its full path, or its path in the repository.",
    preview: "Preview",
    action: "Import",
    creates: "This becomes a change that waits for your approval.",
    revises: (id: string) => `This file was imported before, so this revises ${id}.`,
    approves: "Your settings approve an imported Superpowers plan at once.",
    undone: {
      dropped:
        "You typed these lines, and the file lacks them. Importing moves them to the end of implementation_plan.md.",
      restored: "You deleted these lines, and importing brings them back.",
      moved: "You moved these lines, and the file has them elsewhere.",
    },
    replace: "Replace my edits",
    tasks: "Tasks",
    scope: "Files",
    checks: "Checks",
    none: "None found.",
  },
  {
    title: "导入计划文件",
    formats: "把 Superpowers、Spec Kit、OpenSpec、Kiro、Cursor、Codex 或计划模式的计划转为变更。",
    file: "计划文件",
    fileHint: "完整路径，或仓库内的路径。",
    preview: "预览",
    action: "导入",
    creates: "将创建一个等待你批准的变更。",
    revises: (id) => `此文件导入过，本次将修订 ${id}。`,
    approves: "按你的设置，导入的 Superpowers 计划会立即获得批准。",
    undone: {
      dropped: "这些行是你手动输入的，文件中没有。导入会把它们移到 implementation_plan.md 的末尾。",
      restored: "这些行已被你删除，导入会把它们恢复。",
      moved: "你移动过这些行，而文件中它们在别处。",
    },
    replace: "替换我的修改",
    tasks: "任务",
    scope: "文件",
    checks: "检查",
    none: "未找到。",
  },
);

export function importPlan(control: Control, { name: project }: ProjectView): void {
  ask(control, {
    title: `${IMPORT_TEXT.title}: ${project}`,
    text: IMPORT_TEXT.formats,
    fields: { path: { label: IMPORT_TEXT.file, hint: IMPORT_TEXT.fileHint } },
    action: IMPORT_TEXT.preview,
    async submit({ path }) {
      const preview = await (await control.host()).previewImport(project, path);
      const destructive = undoneLines(preview.undone).length > 0;
      ask(control, {
        title: plainLine(preview.draft.title),
        text: outcomeOf(preview),
        show: <Preview {...preview} />,
        action: destructive ? IMPORT_TEXT.replace : IMPORT_TEXT.action,
        destructive,
        async submit() {
          const change = await control.act(project, (host) => host.importPlan(project, path, preview.undone));
          await control.openReview({ project, change });
        },
      });
    },
  });
}

function outcomeOf({ revises, approves }: ImportPreview): string {
  const facts = [revises && IMPORT_TEXT.revises(revises), approves && IMPORT_TEXT.approves].filter(Boolean);
  return facts.join(" ") || IMPORT_TEXT.creates;
}

function Preview({ draft, warnings, undone }: ImportPreview): VNode {
  return (
    <div class="pace-import">
      <UndoneLines undone={undone} headings={IMPORT_TEXT.undone} />
      {warnings.map((warning) => (
        <Banner tone="warning" text={warningText(warning, LANGUAGE)} />
      ))}
      <h3>{IMPORT_TEXT.tasks}</h3>
      {draft.tasks.length === 0 && <div class="pace-muted">{IMPORT_TEXT.none}</div>}
      <ul>
        {draft.tasks.map(({ title, status }) => (
          <li>
            <StatusIcon status={status} />
            <Inline class="pace-task-title" text={title} />
          </li>
        ))}
      </ul>
      <h3>{IMPORT_TEXT.scope}</h3>
      <CodeList lines={draft.scope} otherwise={IMPORT_TEXT.none} class="pace-scope" />
      <h3>{IMPORT_TEXT.checks}</h3>
      <CodeList lines={draft.checks} otherwise={IMPORT_TEXT.none} />
    </div>
  );
}
