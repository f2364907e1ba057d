import type { Environment } from "../../../protocol/environment";

export interface ShellOptions {
  cwd: string;
  env: Environment;
  onOutput: (text: string) => void;
}

/** Runs the commands of one script, one after the other. */
export interface CheckShell {
  /** The command's exit code. Null if a signal ended it. */
  run: (command: string) => Promise<number | null>;
  /** Ends the command that is running, with every process that the script has started. */
  stop: () => void;
  /** Lets the script end, as after its last line. */
  close: () => Promise<unknown>;
}
