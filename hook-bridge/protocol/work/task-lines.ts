// Which tasks a line of the log belongs to: the one that its writer started, or else those that it ticks next.
import { currentTask, type Task } from "../plan/change";
import type { LogEntry } from "../schemas/work";

type Writer = Pick<LogEntry, "session" | "subagent">;

/** The tasks of each line that `isWork`. */
export function tasksOfLines(
  log: LogEntry[],
  tasks: Task[],
  isWork: (line: LogEntry) => boolean,
): Map<LogEntry, string[]> {
  const assigned = new Map<LogEntry, string[]>();
  const claims = new Map<string, Writer>();
  const ended = new Set<string>();
  /** What each `pace task start` began and nothing has ended, the latest last. */
  let started: (Writer & { ids: string[] })[] = [];
  let waiting: LogEntry[] = [];

  for (const line of log) {
    for (const id of line.claims ?? []) claims.set(id, line);
    if (line.ticked) {
      const { tasks: ids, box } = line.ticked;
      const { session, subagent } = claims.get(ids[0] ?? "") ?? line;
      for (const id of ids) claims.delete(id);
      started = started
        .map((start) => ({ ...start, ids: start.ids.filter((id) => !ids.includes(id)) }))
        .filter((start) => start.ids.length > 0);
      if (box === "/") started.push({ session, subagent, ids });
      else for (const id of ids) ended.add(id);
      if (box !== "x") continue;
      const own = waiting.filter((write) => answersFor({ session, subagent }, write));
      // A session that has written nothing ticks what an earlier one left.
      for (const write of own.length > 0 || subagent !== undefined ? own : waiting) assigned.set(write, ids);
      waiting = waiting.filter((write) => !assigned.has(write));
    } else if (isWork(line)) {
      const start =
        started.findLast((each) => each.subagent === line.subagent && answersFor(each, line)) ??
        started.findLast((each) => answersFor(each, line));
      // A box that the person set by hand is in no `ticked` line.
      const byHand = line.underWay?.filter((id) => !ended.has(id) && !started.some(({ ids }) => ids.includes(id)));
      const ids = start?.ids ?? byHand ?? [];
      if (ids.length > 0) assigned.set(line, ids);
      else waiting.push(line);
    }
  }
  const rest = untickedTasks(tasks, ended).map(({ id }) => id);
  for (const write of waiting) assigned.set(write, rest);
  return assigned;
}

/** A session answers for its subagents, and a person at a terminal for every session. */
function answersFor({ session, subagent }: Writer, write: Writer): boolean {
  if (subagent !== undefined) return subagent === write.subagent;
  return session === undefined || session === write.session;
}

/** For what no tick followed: the tasks that the person ticked, or else the one that is running. */
function untickedTasks(tasks: Task[], ended: Set<string>): Task[] {
  if (tasks.length === 1) return tasks;
  const byHand = tasks.filter(({ id, status }) => status === "x" && !ended.has(id));
  return byHand.length > 0 ? byHand : [currentTask({ tasks }) ?? []].flat();
}

export function skippedByAgent(log: LogEntry[], tasks: Task[]): string[] {
  const boxes = new Map(log.flatMap(({ ticked }) => ticked?.tasks.map((id) => [id, ticked.box] as const) ?? []));
  return tasks.filter(({ id, status }) => status === "-" && boxes.get(id) === "-").map(({ id }) => id);
}
