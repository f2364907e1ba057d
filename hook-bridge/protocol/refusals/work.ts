// Refusals about tasks, checks, signing off and undoing. The Chinese is in plugin/chinese/work.ts.
import { heldText } from "../messages/hand-edits";
import type { Task } from "../plan/change";
import type { Phase } from "../rules/phase";
import { listOf } from "../words";

export const NO_LIVE_TASK = {
  code: "no-live-task",
  en: ({ task }: { task: string }) => `${task} is not a task of a live change. \`pace status\` lists them.`,
} as const;

export const FOREIGN_TASKS = {
  code: "foreign-tasks",
  en: ({ tasks, id }: { tasks: string[]; id: string }) => `${listOf(tasks)}: not in ${id}. No box was changed.`,
} as const;

export const TASKS_HELD = {
  code: "tasks-held",
  en: ({ held }: { held: Task[] }) => heldText(held),
} as const;

export const NOT_ITS_TASK = {
  code: "not-its-task",
  en: ({ task, id }: { task: string; id: string }) => `${task} is not a task of ${id}.`,
} as const;

export const CHECKS_UNAPPROVED = {
  code: "checks-unapproved",
  en: ({ id, phase }: { id: string; phase: Phase }) => `${id} is ${phase}: its checks run once a person approves it.`,
} as const;

export const CHECKS_NEVER_ACCEPTED = {
  code: "checks-never-accepted",
  en: ({ id }: { id: string }) =>
    `${id} is closed, and its checks do not run again: it was abandoned, or no person approved them on this computer.`,
} as const;

export const ON_ANOTHER_BRANCH = {
  code: "on-another-branch",
  en: ({ id, branch }: { id: string; branch: string }) =>
    `${id} is on the branch ${branch}. Run this where that is checked out.`,
} as const;

export const TASK_ELSEWHERE = {
  code: "task-elsewhere",
  en: ({ task, id, title, folder }: { task: string; id: string; title: string; folder: string }) =>
    `${task} is a task of ${id} "${title}", which belongs to the checkout ${folder}. No box was changed. If that change is meant, add --change ${id}.`,
} as const;

export const EDITS_ELSEWHERE = {
  code: "edits-elsewhere",
  en: ({ id, folder }: { id: string; folder: string }) =>
    `The edits of ${id} are in ${folder}. Run \`pace verify\` there.`,
} as const;

export const NO_RUN_TO_PROVE = {
  code: "no-run-to-prove",
  en: ({ id }: { id: string }) =>
    `The checks of ${id} have not run to their end on the code that is here now. Run \`pace verify\` first.`,
} as const;
export const WORK_IS_ABSENT = {
  code: "work-is-absent",
  en: ({ id }: { id: string }) =>
    `None of the work of ${id} is in this checkout, so its checks would say nothing of it. It may be stashed, or on another branch.`,
} as const;

export const TASKS_STILL_OPEN = {
  code: "tasks-still-open",
  en: ({ id }: { id: string }) => `${id} still has open tasks, so it cannot be signed off yet.`,
} as const;

export const TOO_EARLY_TO_SIGN_OFF = {
  code: "too-early-to-sign-off",
  en: ({ id, phase }: { id: string; phase: Phase }) => `${id} is ${phase}, so it cannot be signed off yet.`,
} as const;

export const WAIVER_NEEDS_REASON = {
  code: "waiver-needs-reason",
  en: ({ id }: { id: string }) => `A check of ${id} failed. To accept that, give a reason.`,
} as const;

/** Only the English has the next step, which is a command for the agent. */
export const NOT_VERIFIED = {
  code: "not-verified",
  en: ({ id, stepForAgent }: { id: string; stepForAgent: string }) => `${id} is not verified. ${stepForAgent}`,
} as const;

export const NOTHING_FOUND = {
  code: "nothing-found",
  en: ({ path }: { path: string }) => `${path} has no lines that were only found while a command ran.`,
} as const;

export const NOTHING_TO_UNDO = {
  code: "nothing-to-undo",
  en: ({ id }: { id: string }) => `There is nothing to undo in ${id}.`,
} as const;

export const NOTHING_TO_REDO = {
  code: "nothing-to-redo",
  en: ({ id }: { id: string }) => `There is nothing to redo in ${id}.`,
} as const;

export const UNDO_CONFLICTS = {
  code: "undo-conflicts",
  en: ({ files }: { files: string[] }) =>
    `Nothing was changed. The same lines have been edited since in ${listOf(files, 20)}.`,
} as const;

export const HAS_FOUND_WRITES = {
  code: "has-found-writes",
  en: ({ writes }: { writes: { during: string; files: string[] }[] }) =>
    [
      "Nothing was changed. These files changed while a command ran, so the edits may be your own:",
      ...writes.map(({ during, files }) => `- while \`${during}\` ran: ${listOf(files, 20)}`),
    ].join("\n"),
} as const;

export const HUNK_OUTDATED = {
  code: "hunk-outdated",
  en: ({ file }: { file: string }) => `Nothing was changed, because ${file} is no longer as it was shown.`,
} as const;

export const REDO_CONFLICTS = {
  code: "redo-conflicts",
  en: ({ files, copies }: { files: string[]; copies: string[] }) =>
    `Not brought back, because of later edits: ${listOf(files, 20)}.${copies.length > 0 ? ` What the undo replaced is kept: ${listOf(copies, 20)}.` : ""}`,
} as const;

export const CONTENT_NOT_KEPT = {
  code: "content-not-kept",
  en: ({ files }: { files: string[] }) =>
    `Nothing was changed. The earlier content of ${listOf(files, 20)} is not kept.`,
} as const;
