// Which tasks a write belongs to: the one under way, or else those that are ticked next.
import type { Task } from "../plan/change";
import { isWrite, type LogEntry, type LoggedWrite, type Reversal } from "../schemas/work";
import { entriesOf } from "./entries";

export interface TaskWrite extends LoggedWrite {
  /** Empty until a task is ticked, and for a write after the last one. */
  tasks: string[];
}

export function attributeWrites(log: LogEntry[], tasks: Task[]): TaskWrite[] {
  return entriesOf(log, tasks).filter(isWrite);
}

/** Of one file's writes, those that stand: the agent's own, unless they are undone. */
export function standingWrites(writes: TaskWrite[]): TaskWrite[] {
  const undone = new Set<number | undefined>();
  // An undo takes back writes that stand, and a redo brings back writes that do not, so each turns them over.
  for (const at of writes.flatMap(({ reverses }) => reverses ?? [])) if (!undone.delete(at)) undone.add(at);
  return writes.filter(({ reversal, at }) => reversal === undefined && !undone.has(at));
}

/** Each file's writes, oldest first. */
export function writesByFile<Write extends LoggedWrite>(writes: Write[]): [Write, ...Write[]][] {
  const groups = new Map<string, [Write, ...Write[]]>();
  for (const write of writes) {
    const key = `${write.checkout}/${write.file}`;
    const group = groups.get(key);
    if (group) group.push(write);
    else groups.set(key, [write]);
  }
  return [...groups.values()];
}

/** The latest undo that no redo has taken back. */
export function lastUndo(log: LogEntry[]): Reversal | undefined {
  const reversals = log.flatMap(({ begun }) => begun ?? []);
  return reversals.findLast(({ at, redoes }) => redoes === undefined && !reversals.some((redo) => redo.redoes === at));
}
