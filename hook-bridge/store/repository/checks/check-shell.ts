import type { Environment } from "../../../protocol/environment";

export interface ShellOptions {
  cwd: string;
  env: Environment;
  onOutput: (text: string) => void;
}

export interface Ending {
  /** Null if a signal ended it. */
  exitCode: number | null;
  /** How often something in it failed. */
  failedCommands: number;
}

/** `failures` are the statuses of what failed before the command's last step. */
export function endingOf(last: number | null, failures: number[] = []): Ending {
  const failed = last === 0 ? failures : [last, ...failures];
  return { exitCode: failed.length > 0 ? (failed[0] ?? null) : 0, failedCommands: failed.length };
}

/** Runs the commands of one script, one after the other. */
export interface CheckShell {
  run: (command: string) => Promise<Ending>;
  /** Ends the command that is running, with every process that the script has started. */
  stop: () => void;
  /** Lets the script end, as after its last line. */
  close: () => Promise<unknown>;
}
