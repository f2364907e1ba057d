// Refusals about choosing a change and answering its plan. The Chinese is in plugin/chinese/changes.ts.
import type { Phase } from "../rules/phase";
import { listOf } from "../words";

export const NO_LIVE_CHANGE = {
  code: "no-live-change",
  en: () => "There is no live change.",
} as const;

export const NOT_LIVE = {
  code: "not-live",
  en: ({ id }: { id: string }) => `${id} is not a live change.`,
} as const;

export const WHICH_CHANGE = {
  code: "which-change",
  en: ({ live }: { live: { id: string; phase: Phase }[] }) => `Name the change: ${withPhases(live)}.`,
} as const;

export const NOT_AMONG_LIVE = {
  code: "not-among-live",
  en: ({ id, live }: { id: string; live: { id: string; phase: Phase }[] }) =>
    `${id} is not a live change. These are: ${withPhases(live)}.`,
} as const;

export const NOTHING_TO_APPROVE = {
  code: "nothing-to-approve",
  en: ({ id }: { id: string }) => `${id} has no task in task.md, so there is nothing to approve.`,
} as const;

export const BEING_CLOSED = {
  code: "being-closed",
  en: ({ id }: { id: string }) => `${id} is being closed. Close it again to finish that.`,
} as const;

export const CHANGED_WHILE_READ = {
  code: "changed-while-read",
  en: ({ id }: { id: string }) => `${id} changed while you were reading it. Look at the new text first.`,
} as const;

export const DIALOG_CLOSED = {
  code: "dialog-closed",
  en: () => "Claude Code's plan dialog has closed, so there is nothing to answer.",
} as const;

export const DIALOG_CHANGED = {
  code: "dialog-changed",
  en: () => "The plan changed while you were reading it. Look at the new text first.",
} as const;

export const NOTHING_TO_REVOKE = {
  code: "nothing-to-revoke",
  en: ({ id }: { id: string }) => `${id} has no approval to revoke.`,
} as const;

export const REJECTION_NEEDS_REASON = {
  code: "rejection-needs-reason",
  en: ({ id }: { id: string }) => `Say why ${id} is rejected.`,
} as const;

export const NEEDS_COMMENT = {
  code: "needs-comment",
  en: () => "Add a comment that says what should change.",
} as const;

export const NO_SUCH_COMMENT = {
  code: "no-such-comment",
  en: ({ id, number }: { id: string; number: number }) =>
    `${id} has no comment ${number}. \`pace show\` lists the comments.`,
} as const;

export const CANNOT_REOPEN = {
  code: "cannot-reopen",
  en: ({ id }: { id: string }) => `${id} is not in task.md, so it cannot be reopened.`,
} as const;

export const NOTHING_TO_SEND_BACK = {
  code: "nothing-to-send-back",
  en: ({ id }: { id: string }) => `${id} was given up with no approval and no work, so there is nothing to send back.`,
} as const;

export const SEND_BACK_UNAPPROVED = {
  code: "send-back-unapproved",
  en: ({ id }: { id: string }) => `The plan of ${id} is not approved. Request changes to it instead.`,
} as const;

export const NOT_BLOCKED = {
  code: "not-blocked",
  en: ({ task, id }: { task: string; id: string }) => `${task} is not a blocked task of ${id}.`,
} as const;

export const NEEDS_ANSWER = {
  code: "needs-answer",
  en: ({ task }: { task: string }) => `Write the answer that ${task} waits for.`,
} as const;

export const NONE_ON_BRANCH = {
  code: "none-on-branch",
  en: ({ branch }: { branch: string }) => `There is no change on ${branch}. To reach another branch's, name its ID.`,
} as const;

export const NO_REOPEN_QUESTION = {
  code: "no-reopen-question",
  en: ({ id }: { id: string }) => `No agent is waiting to have ${id} reopened any more.`,
} as const;

export const NO_SUCH_FILE_IN = {
  code: "no-such-file-in",
  en: ({ file, folder }: { file: string; folder: string }) => `There is no file ${file} in ${folder}.`,
} as const;

export const NO_SUCH_LINE = {
  code: "no-such-line",
  en: ({ file, line, lines }: { file: string; line: number; lines: number }) =>
    `${file} has no line ${line}. It has ${lines}.`,
} as const;

function withPhases(live: { id: string; phase: Phase }[]): string {
  return listOf(
    live.map(({ id, phase }) => `${id} (${phase})`),
    6,
  );
}
