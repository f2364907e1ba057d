import { readBoard } from "../../protocol/artifacts/board";
import { isBlockedOrSkipped, type Change } from "../../protocol/plan/change";
import { reasonsOf } from "../../protocol/rules/task-reasons";
import { loadSubmission, saveSubmission } from "../../store/changes/submission";
import type { Project } from "../../store/projects/project";
import { appendWorkLog, logPath } from "../../store/work/work-log";

/** For boxes that the agent sets by editing task.md. `before` is that file's text, and `edited` its changes afterwards. */
export function logTicks(project: Project, before: string, edited: Change[]): void {
  const earlier = readBoard(before, "").changes.flatMap(({ tasks }) => tasks);
  for (const change of edited) {
    const { id, tasks } = change;
    const set = tasks.filter((task) => earlier.some((old) => old.id === task.id && old.status !== task.status));
    // What it blocks or skips this way is its own to take up again, as with `pace task`.
    if (set.some(isBlockedOrSkipped)) {
      const submission = loadSubmission(project, change);
      saveSubmission(project, id, { ...submission, agentReasons: { ...submission.agentReasons, ...reasonsOf(set) } });
    }
    // A task that ends comes before one that starts.
    const entries = (["x", "-", "!", " ", "/"] as const)
      .map((box) => ({ ticked: { box, tasks: set.flatMap((task) => (task.status === box ? [task.id] : [])) } }))
      .filter(({ ticked }) => ticked.tasks.length > 0);
    if (entries.length > 0) appendWorkLog(logPath(project, "changes", id), ...entries);
  }
}
