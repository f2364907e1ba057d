import type { TaskStatus } from "../markdown/box-status";
import type { Stated } from "../refusal";

export const ARTIFACTS = ["spec.md", "task.md", "implementation_plan.md", "findings.md", "walkthrough.md"] as const;
export type ArtifactName = (typeof ARTIFACTS)[number];

export interface Task {
  /** Empty for a box that was typed without one. */
  id: string;
  title: string;
  /** The Markdown under the task, unindented. */
  details: string;
  status: TaskStatus;
  /** Why it is blocked or skipped. */
  reason?: string;
  /** What ticking it or linking to it has put at the end of its line: a date, a block ID. */
  appended?: string;
}

/** What an approval covers. */
export interface Plan {
  title: string;
  tasks: Task[];
  /** The change's section of the implementation plan, without its scope and checks, and then its `notes`. */
  detail: string;
  scope: string[];
  checks: string[];
}

export interface Change extends Plan {
  id: string;
  /** The end of `detail`: its prose in task.md, and any other title that it has in the implementation plan. */
  notes: string;
  /** The vault's global filter for the Tasks plugin. On a task's line it means nothing. */
  filterTag?: string;
  /** The box of its index line, if it has one. */
  index?: TaskStatus;
  /** The change that it comes after, as its index line says, and the box of that one's index line. */
  after?: { id: string; index?: TaskStatus };
  markers: { approved: boolean; verified: boolean };
}

/** Something in a file that a person should mend. */
export interface Fault extends Stated {
  /** An artifact's name, or the path of another file. */
  file: string;
  line?: number;
  /** Text may be hidden or ambiguous, so the gate stays closed: for one change if `change` is set, else for all. */
  blocking?: boolean;
  change?: string;
}

/** A project's live changes, as its artifacts state them. */
export interface Board {
  changes: Change[];
  faults: Fault[];
}

export function isOpen({ status }: { status: TaskStatus }): boolean {
  return status !== "x" && status !== "-";
}

export function isBlockedOrSkipped({ status }: { status: TaskStatus }): boolean {
  return status === "!" || status === "-";
}

export function isHotfix({ id }: Pick<Change, "id">): boolean {
  return id.startsWith("HOTFIX-");
}

export function planOf({ title, tasks, detail, scope, checks }: Plan): Plan {
  return { title, tasks, detail, scope, checks };
}

/** The detail as the implementation plan has it. */
export function ownDetail({ detail, notes }: Change): string {
  return detail.slice(0, detail.length - notes.length).trimEnd();
}

/** The task under way, or else the first that could be started. */
export function currentTask({ tasks }: Pick<Plan, "tasks">): Task | undefined {
  return tasks.find(({ status }) => status === "/") ?? tasks.find(({ status }) => status === " ");
}

export function progressOf({ tasks }: Pick<Plan, "tasks">): { done: number; total: number } {
  return { done: tasks.filter((task) => !isOpen(task)).length, total: tasks.length };
}

export function describeFault({ file, line, message }: Fault): string {
  return `${file}${line === undefined ? "" : `:${line}`}: ${message}`;
}

/** "T-001~T-003, T-007", as on an index line. */
export function taskRange(ids: string[]): string {
  const runs: string[][] = [];
  for (const id of ids.filter((each) => each !== "")) {
    const run = runs.at(-1);
    if (run && Number(run.at(-1)?.slice(2)) + 1 === Number(id.slice(2))) run.push(id);
    else runs.push([id]);
  }
  return runs.map((run) => (run.length > 1 ? `${run[0]}~${run.at(-1)}` : run[0])).join(", ");
}

export function taskId(number: number): string {
  return `T-${String(number).padStart(3, "0")}`;
}

/** As a person or a model types it: `T-001`, `t1`. */
export function readTaskId(typed: string): string | undefined {
  const number = /^T-?(\d{1,9})$/i.exec(typed)?.[1];
  return number === undefined ? undefined : taskId(Number(number));
}
