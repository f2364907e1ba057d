import { sendSignal } from "../../runtime/machine";
import { hasCode } from "../files/disk";

export function isRunning(pid: number): boolean {
  try {
    return sendSignal(pid, 0);
  } catch (error) {
    if (hasCode(error, "ESRCH", "EPERM")) return hasCode(error, "EPERM");
    throw error;
  }
}
