// What is the same for every call on this computer.
import type { Platform } from "../protocol/paths";

export const PLATFORM: Platform =
  process.platform === "win32" || process.platform === "darwin" ? process.platform : "linux";

/** The Node that runs the bridge. */
export const NODE_PROGRAM = process.execPath;

/** A negative `pid` names a process group. Signal 0 only asks whether the process is there. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  return process.kill(pid, signal);
}
