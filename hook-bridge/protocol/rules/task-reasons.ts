// A blocked or skipped task is the agent's to take up again only if the agent blocked or skipped it.
import { unformattedLine } from "../markdown/unformatted";
import { isBlockedOrSkipped, type Task } from "../plan/change";
import type { TaskReasons } from "../schemas/submission";

export function reasonsOf(tasks: Task[]): TaskReasons {
  return Object.fromEntries(
    tasks.filter(isBlockedOrSkipped).map(({ id, status, reason = "" }) => [id, { status, reason }]),
  );
}

export function isHeldByPerson(task: Task, agentReasons: TaskReasons): boolean {
  const own = agentReasons[task.id];
  return isBlockedOrSkipped(task) && (own?.status !== task.status || before(own.reason, task) === undefined);
}

/** The part of a task's reason that the agent did not give. */
export function personsReason(task: Task, agentReasons: TaskReasons): string {
  return before(agentReasons[task.id]?.reason ?? "", task) ?? task.reason ?? "";
}

/** The agent's reason follows the person's, and never replaces it. */
export function joinedReason(task: Task, agentReasons: TaskReasons, reason: string | undefined): string {
  return [personsReason(task, agentReasons), reason].filter(Boolean).join("; ");
}

/** What stands before `ending` in a task's reason, which may have been formatted since. Undefined if it ends otherwise. */
function before(ending: string, { reason = "" }: Task): string | undefined {
  if (ending === "") return reason;
  const parts = reason.split("; ");
  const at = parts.length - ending.split("; ").length;
  const ends = at >= 0 && unformattedLine(parts.slice(at).join("; ")) === unformattedLine(ending);
  return ends ? parts.slice(0, at).join("; ") : undefined;
}
