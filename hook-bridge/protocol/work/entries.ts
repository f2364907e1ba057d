// A log's entries, each with its origin and its tasks as the later lines leave them.
import type { Task } from "../plan/change";
import { isEntry, type LogEntry, type LoggedWrite, type Origin } from "../schemas/work";
import { tasksOfLines } from "./task-lines";

export interface Entry extends LoggedWrite {
  /** Empty for one that fills a gap, and is in no log. */
  id: string;
  origin: Origin;
  /** Empty unless it is named or found. */
  tasks: string[];
}

export interface IgnoredMove {
  checkout: string;
  from: string;
  to: string;
  origin: Origin;
  during?: string;
  tasks: string[];
}

/** The agent's work for this change. */
export function isOwn({ origin }: { origin?: Origin }): boolean {
  return origin === "named" || origin === "found";
}

/** With no `task`, true for all. The empty ID stands for what belongs to no task. */
export function isOfTask({ tasks }: { tasks: string[] }, task: string | undefined): boolean {
  return task === undefined || (task === "" ? tasks.length === 0 : tasks.includes(task));
}

export function entriesOf(log: LogEntry[], tasks: Task[]): Entry[] {
  const origins = originsOf(log);
  const assigned = tasksOfLines(log, tasks, (line) => isOwn({ origin: origins.get(line) }));
  return log.filter(isEntry).map((line, index) => {
    return {
      ...line,
      id: line.id ?? String(index),
      origin: origins.get(line) ?? "outside",
      tasks: assigned.get(line) ?? [],
    };
  });
}

export function ignoredMovesOf(log: LogEntry[], tasks: Task[]): IgnoredMove[] {
  const assigned = tasksOfLines(log, tasks, isOwn);
  return log.flatMap((line) => {
    const { checkout, ignoredMove, origin, during } = line;
    return checkout && ignoredMove && origin
      ? { checkout, ...ignoredMove, origin, during, tasks: assigned.get(line) ?? [] }
      : [];
  });
}

/** What was found may turn out to be named, or the person's, or a report that the checks wrote. */
function originsOf(log: LogEntry[]): Map<LogEntry, Origin> {
  const origins = new Map<LogEntry, Origin>();
  const disowned = new Set(log.flatMap((line) => line.disowned ?? []));
  const found = new Map<string, LoggedWrite[]>();
  for (const line of log) {
    const foundOf = (file: string): LoggedWrite[] => found.get(`${line.checkout}/${file}`) ?? [];
    const settle = (file: string, call: string | undefined, origin: Origin): void => {
      for (const entry of foundOf(file)) if (entry.call === call) origins.set(entry, origin);
    };
    for (const file of line.ran ?? []) settle(file, line.call, "named");
    for (const file of line.outputs ?? []) settle(file, foundOf(file).at(-1)?.call, "outside");
    if (!isEntry(line)) continue;

    const origin = line.reversal === undefined ? (line.origin ?? "outside") : "undo";
    const isDisowned = line.id !== undefined && disowned.has(line.id);
    origins.set(line, isDisowned ? "outside" : origin);
    if (origin !== "found" || isDisowned) continue;
    const earlier = foundOf(line.file);
    earlier.push(line);
    found.set(`${line.checkout}/${line.file}`, earlier);
  }
  return origins;
}
