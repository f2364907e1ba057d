// What is wrong with the format of an artifact. The Chinese is in plugin/chinese/faults.ts.

const ALL_LIVE = "There is no ARCHIVE line, so all of the file counts as live.";

export const NO_TASK = {
  code: "no-task",
  en: ({ id }: { id: string }) => `${id} has no task. Add "- [ ] T-NNN title".`,
} as const;

export const NO_TASK_ID = {
  code: "no-task-id",
  en: () => "This task has no ID. Approve the plan to give it one, or start it with an unused T-NNN.",
} as const;

export const REPEATED_TASK = {
  code: "repeated-task",
  en: ({ id }: { id: string }) => `${id} is used twice. Give one an unused ID.`,
} as const;

export const UNKNOWN_BOX = {
  code: "unknown-box",
  en: ({ box }: { box: string }) => `[${box}] counts as not started. Use [ ], [/], [x], [!] or [-].`,
} as const;

export const STRAY_TASK = {
  code: "stray-task",
  en: ({ id }: { id: string }) => `${id} belongs to no change. Put it under a "### CHG-YYYYMMDD-NN: title" heading.`,
} as const;

export const NO_DETAIL = {
  code: "no-detail",
  en: ({ id }: { id: string }) => `${id} has no detail section. Add "### ${id} title".`,
} as const;

export const NOT_IN_TASKS = {
  code: "not-in-tasks",
  en: ({ id }: { id: string }) => `${id} has no tasks in task.md. Add them, or set its box to [-].`,
} as const;

export const ONLY_IN_PLAN = {
  code: "only-in-plan",
  en: ({ id }: { id: string }) =>
    `${id} is not in task.md, so it is not a change yet. Add "### ${id}: title" and its tasks there.`,
} as const;

export const MISTYPED_HEADING = {
  code: "mistyped-heading",
  en: ({ id }: { id: string }) =>
    `This heading names no change, so what is under it ${id ? `counts as part of ${id}` : "is not read"}. Start it with "### CHG-YYYYMMDD-NN:"${id && ', or with "####" if it belongs there'}.`,
} as const;

export const CLOSED_ID = {
  code: "closed-id",
  en: ({ id }: { id: string }) => `${id} is the ID of a closed change. Give this one an unused ID.`,
} as const;

export const TABLE_INDEX = {
  code: "table-index",
  en: () => 'A table is not read as the index. Write each change as "- [ ] ID title #change".',
} as const;

export const REPEATED_CHANGE = {
  code: "repeated-change",
  en: ({ id }: { id: string }) => `${id} appears twice. Remove one, or give it an unused ID.`,
} as const;

export const COMMENT_HIDES_REST = {
  code: "comment-hides-rest",
  en: () => "This comment is never closed, and hides the rest of the file. Close it.",
} as const;

export const FENCE_HIDES_REST = {
  code: "fence-hides-rest",
  en: () => "This code fence is never closed, and hides the rest of the file. Close it.",
} as const;

export const MERGE_CONFLICT = {
  code: "merge-conflict",
  en: () => "A merge conflict starts here. Keep one side, and remove its marks.",
} as const;

export const NO_ARCHIVE = {
  code: "no-archive",
  en: () => `${ALL_LIVE} Above what is finished, or at the end, add "<!-- ARCHIVE -->".`,
} as const;

export const ARCHIVE_HEADING = {
  code: "archive-heading",
  en: () => `${ALL_LIVE} Replace this heading with "<!-- ARCHIVE -->".`,
} as const;

export const SECOND_ARCHIVE = {
  code: "second-archive",
  en: ({ line }: { line: number }) =>
    `A second ARCHIVE line. Only the one on line ${line} counts; remove the wrong one.`,
} as const;

export const SECOND_PLACE = {
  code: "second-place",
  en: ({ folder }: { folder: string }) =>
    `Artifacts are here too, but only those in ${folder} are read. Merge these into them, and delete these.`,
} as const;

export const CONFLICT_COPY = {
  code: "conflict-copy",
  en: ({ file }: { file: string }) =>
    `A sync conflict copy, which is not read. Merge what you need into ${file}, and delete it.`,
} as const;

const REORDER = "The person changes the order, in the sidebar or in [after:: ID] on its index line.";

export const AFTER_IN_CIRCLE = {
  code: "after-in-circle",
  en: ({ id, on }: { id: string; on: string }) =>
    `${id} comes after ${on} in a circle, so it can never start. ${REORDER}`,
} as const;

export const AFTER_ABANDONED = {
  code: "after-abandoned",
  en: ({ id, on }: { id: string; on: string }) => `${id} comes after ${on}, which was abandoned. ${REORDER}`,
} as const;

export const AFTER_UNCLOSED = {
  code: "after-unclosed",
  en: ({ id, on }: { id: string; on: string }) =>
    `${id} comes after ${on}, which is no longer live but was not closed on this computer. ${REORDER}`,
} as const;

export const AFTER_UNKNOWN = {
  code: "after-unknown",
  en: ({ id, on }: { id: string; on: string }) =>
    `${id} comes after "${on}", which is not the ID of one change. ${REORDER}`,
} as const;

export const RULES_UNCLOSED = {
  code: "rules-unclosed",
  en: () => "This fence is never closed, so the text after it is read as rules. Close it.",
} as const;

export const RULES_NOT_READ = {
  code: "rules-not-read",
  en: () =>
    "This opens no fence, so its rules are not read. Start the line with three backticks, and close any fence above.",
} as const;

export const RULE_IS_PATH = {
  code: "rule-is-path",
  en: ({ rule }: { rule: string }) => `"${rule}" is read as a path. Start a command with "$ ", and a remark with "# ".`,
} as const;

export const RULES_KEPT = {
  code: "rules-kept",
  en: () =>
    "The rules were loosened while a command of the agent's ran, so the earlier ones still hold. The person settles it, by saving the project's rules in Obsidian or by editing a fence.",
} as const;

export const LACKS_CHECK = {
  code: "lacks-check",
  en: ({ id, check }: { id: string; check: string }) =>
    `The plan of ${id} lacks the project's check "${check}". Submitting it again with \`pace revise\` adds it.`,
} as const;
