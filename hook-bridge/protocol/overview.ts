// A project's generated note. Its properties are what Dataview and Bases know of phases, which no artifact states.
import { ARTIFACTS, isOpen, progressOf, type ArtifactName } from "./change";
import { openFindings, type Finding } from "./findings";
import { inertLine } from "./inert";
import { linkTo } from "./notes/note";
import { awaitsApproval, awaitsSignOff, type ChangeState, type Phase } from "./phase";
import type { Language } from "./records";
import { clip } from "./words";

export interface OverviewFacts {
  language: Language;
  changes: ChangeState[];
  findings: Finding[];
  /** The latest walkthrough entries. */
  entries: string[];
  /** Without these, the note keeps the links that it has. */
  notes?: { total: number; latest: string[] };
}

const en = {
  notice: "PACE Control writes this note, and replaces whatever is typed here.",
  artifacts: "Artifacts",
  changes: "Live changes",
  notes: "Related notes",
  none: "None.",
  more: "More in knowledge/ and thoughts/:",
  "spec.md": "Specification",
  "task.md": "Tasks",
  "implementation_plan.md": "Implementation plan",
  "findings.md": "Findings",
  "walkthrough.md": "Walkthrough",
  pending: "pending",
  stale: "stale",
  "on-hold": "on hold",
  executing: "executing",
  verifying: "verifying",
  verified: "verified",
};
const zh: typeof en = {
  notice: "本笔记由 PACE Control 生成，在此输入的内容会被覆盖。",
  artifacts: "项目文档",
  changes: "进行中的变更",
  notes: "相关笔记",
  none: "无。",
  more: "knowledge/ 和 thoughts/ 中还有：",
  "spec.md": "规格说明",
  "task.md": "任务",
  "implementation_plan.md": "实施计划",
  "findings.md": "发现",
  "walkthrough.md": "工作记录",
  pending: "待批准",
  stale: "已改动",
  "on-hold": "已搁置",
  executing: "执行中",
  verifying: "验证中",
  verified: "已验证",
};

/** A project with several changes shows the phase that most needs a person. */
const URGENCY: Phase[] = ["stale", "pending", "verifying", "executing", "on-hold", "verified"];

export function isGenerated(text: string): boolean {
  const properties = /^\uFEFF?---\r?\n([^]*?)\n---/.exec(text)?.[1] ?? "";
  return /^generated: *["']?pace-control["']? *$/m.test(properties);
}

/** `earlier` is the note as it stands, or empty. */
export function overviewText(name: string, facts: OverviewFacts, earlier: string): string {
  const words = { en, zh }[facts.language];
  const artifact = (file: ArtifactName): string => `- ${linkTo(`projects/${name}/${file}`, words[file])}`;
  const change = (state: ChangeState): string => {
    const { done, total } = progressOf(state.change);
    return `- ${labelOf(state)} (${words[state.phase]}, ${done}/${total})`;
  };
  const section = (title: string, lines: string[]): string => `## ${title}\n\n${lines.join("\n") || words.none}`;
  const { total, latest } = facts.notes ?? { total: 0, latest: [] };
  const notes = facts.notes
    ? [
        ...latest.map((path) => `- ${linkTo(path)}`),
        ...(total > latest.length ? [`- ${words.more} ${total - latest.length}`] : []),
      ]
    : (earlier.split(/^## /m)[3]?.match(/^- .*/gm) ?? []);
  const properties = Object.entries(propertiesOf(name, facts)).map(
    ([key, value]) => `${key}: ${JSON.stringify(value)}`,
  );
  const blocks = [
    ["---", "generated: pace-control", ...properties, "---"].join("\n"),
    `> ${words.notice}`,
    section(words.artifacts, ARTIFACTS.map(artifact)),
    section(words.changes, facts.changes.map(change)),
    section(words.notes, notes),
  ];
  return `${blocks.join("\n\n")}\n`;
}

/** People's own queries rely on these names. */
function propertiesOf(project: string, { changes, findings, entries }: OverviewFacts): object {
  const tasks = changes.flatMap(({ change }) => change.tasks);
  const awaitsPerson = (state: ChangeState): boolean => awaitsApproval(state) || awaitsSignOff(state);
  return {
    project,
    phase: URGENCY.find((phase) => changes.some((state) => state.phase === phase)) ?? "idle",
    changes: changes.length,
    tasks_total: tasks.length,
    tasks_open: tasks.filter(isOpen).length,
    tasks_blocked: tasks.filter(({ status }) => status === "!").length,
    findings_open: openFindings(findings).length,
    to_approve: changes.filter(awaitsApproval).map(labelOf),
    to_sign_off: changes.filter(awaitsSignOff).map(labelOf),
    in_progress: changes.filter((state) => !awaitsPerson(state) && state.phase !== "on-hold").map(labelOf),
    on_hold: changes.filter(({ phase }) => phase === "on-hold").map(labelOf),
    closed: entries.map((entry) => plain(/^#*(.*)/.exec(entry)?.[1] ?? "")),
  };
}

function labelOf({ change }: ChangeState): string {
  return `${change.id} ${plain(change.title)}`;
}

/** An inline field in a title would become a property of this note. */
function plain(text: string): string {
  return inertLine(clip(text, 160).replaceAll("::", ":"));
}
