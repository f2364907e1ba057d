import type { LogEntry, Reversal } from "../../schemas/work";

/** `only` is set where a redo has brought back all but these files. */
export type RedoableUndo = Reversal & { only?: string[] };

/** The undos that no redo has taken back whole, the latest first. */
export function redoableUndos(log: LogEntry[]): RedoableUndo[] {
  const undos = new Map<number, RedoableUndo>();
  for (const reversal of log.flatMap(({ begun }) => begun ?? [])) {
    const { at, redoes, left = [] } = reversal;
    const undo = undos.get(redoes ?? at);
    if (redoes === undefined) undos.set(at, reversal);
    else if (undo && left.length > 0) undos.set(redoes, { ...undo, only: left });
    else undos.delete(redoes);
  }
  return [...undos.values()].reverse();
}
