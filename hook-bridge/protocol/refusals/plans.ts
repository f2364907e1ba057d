// Refusals about writing, revising and importing a plan. The Chinese is in plugin/chinese/plans.ts.
import type { UndoneEdits } from "../plan/undone-edits";
import { undoneEditsText } from "../messages/hand-edits";
import { warningText, type ImportWarning } from "../messages/import-warnings";
import { describeFault, type Fault } from "../plan/change";

export const BLOCKING_FAULT = {
  code: "blocking-fault",
  en: ({ fault }: { fault: Fault }) => describeFault(fault),
} as const;

export const EMPTY_PLAN = {
  code: "empty-plan",
  en: () => "The plan is empty. Write it first, then submit it again.",
} as const;

export const UNCLOSED_IN_PLAN = {
  code: "unclosed-in-plan",
  en: ({ what, line }: { what: "code fence" | "comment"; line: number }) =>
    `The ${what} on line ${line} of the plan is never closed.`,
} as const;

export const PLAN_NEEDS_TITLE = {
  code: "plan-needs-title",
  en: () => 'The plan has no title. Start it with a heading: "# What changes".',
} as const;

export const PLAN_NEEDS_TASK = {
  code: "plan-needs-task",
  en: () => 'The plan has no task. List each as "- [ ] What to do".',
} as const;

export const TASK_NEEDS_TEXT = {
  code: "task-needs-text",
  en: () => "A task in the plan has no text after its box.",
} as const;

export const UNDOES_HAND_EDITS = {
  code: "undoes-hand-edits",
  en: ({ id, undone }: { id: string; undone: UndoneEdits }) => undoneEditsText(id, undone),
} as const;

export const UNCLOSED_IN_FILE = {
  code: "unclosed-in-file",
  en: ({ file, line, what }: { file: string; line: number; what: "code fence" | "comment" }) =>
    `${file}:${line}: This ${what} is never closed. Close it first.`,
} as const;

export const ARCHIVED_MEANWHILE = {
  code: "archived-meanwhile",
  en: ({ id, file }: { id: string; file: string }) => `${id} is no longer above the ARCHIVE line of ${file}.`,
} as const;

export const NO_TWIN = {
  code: "no-twin",
  en: ({ id }: { id: string }) =>
    `task.md does not have two changes with the ID ${id}. Let the vault finish syncing first.`,
} as const;

export const NO_SUCH_FILE = {
  code: "no-such-file",
  en: ({ path }: { path: string }) => `There is no file ${path}.`,
} as const;

export const PLAN_TOO_LARGE = {
  code: "plan-too-large",
  en: ({ name }: { name: string }) => `${name} is over the limit of 1 MB for a plan. Split it.`,
} as const;

export const UNREADABLE_TODOS = {
  code: "unreadable-todos",
  en: ({ path }: { path: string }) =>
    `The "todos" in ${path} are not a YAML list in which each has a "content". Check their quotes and indents.`,
} as const;

export const EMPTY_IMPORT = {
  code: "empty-import",
  en: ({ path }: { path: string }) => `${path} has no tasks: it is empty.`,
} as const;

export const NOT_A_PLAN = {
  code: "not-a-plan",
  en: ({ path, warnings }: { path: string; warnings: ImportWarning[] }) =>
    [
      `${path} has no tasks: it reads as a design or another document, not as a plan.`,
      `Import the plan or tasks.md that goes with it, or add "### Task 1: …" headings or "- [ ] 1. …" items.`,
      ...warnings.map((warning) => warningText(warning, "en")),
    ].join(" "),
} as const;

export const NO_PREDECESSOR = {
  code: "no-predecessor",
  en: ({ id }: { id: string }) => `Nothing can come after ${id}: it is neither a live change nor a finished one.`,
} as const;

export const MAKES_CIRCLE = {
  code: "makes-circle",
  en: ({ id, after }: { id: string; after: string }) => `${id} cannot come after ${after}: that would make a circle.`,
} as const;

export const NOT_ITS_TURN = {
  code: "not-its-turn",
  en: ({ stepForAgent }: { stepForAgent: string }) => `No box was set. ${stepForAgent}`,
} as const;

export const RULES_CHANGED = {
  code: "rules-changed",
  en: () =>
    "The rules in spec.md changed while you were editing them. Copy what you typed, cancel, and open them again.",
} as const;

export const CHECK_BREAKS_RULE = {
  code: "check-breaks-rule",
  en: ({ check, rule }: { check: string; rule: string }) =>
    `The check "${check}" breaks the rule "${rule}" in spec.md. Give the plan another check.`,
} as const;
