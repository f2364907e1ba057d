import { existsSync, readFileSync } from "node:fs";

/** A process that has ended but is not yet reaped counts as gone. */
export function isAlive(pid) {
  const stat = `/proc/${pid}/stat`;
  try {
    return process.kill(pid, 0) && !(existsSync(stat) && readFileSync(stat, "utf8").includes(") Z "));
  } catch {
    return false;
  }
}
