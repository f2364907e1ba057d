import { readFileSync } from "node:fs";
import type { Environment } from "../protocol/environment";

/** All that the hook and the CLI know of the process that runs them. An entry gives its own; a test makes one up. */
export interface Runtime {
  /** What follows the script's name. */
  args: string[];
  /** Every program that the bridge starts is given these variables. */
  env: Environment;
  cwd(): string;
  pid: number;
  /** The process that started this one. */
  ppid: number;
  /** Milliseconds since the start. */
  uptime(): number;
  /** All of standard input. Empty if that is a terminal. */
  readInput(): Buffer;
  printsToTerminal(): boolean;
  stdout(text: string): void;
  stderr(text: string): void;
  /** `listener` is called on a signal to end, which then no longer ends the process. */
  onInterrupt(listener: () => void): void;
}

/** A hook never asks, and so never loads node:tty. */
const isTerminal = (descriptor: number): boolean => process.getBuiltinModule("node:tty").isatty(descriptor);

export function ownProcess(): Runtime {
  return {
    args: process.argv.slice(2),
    env: process.env,
    cwd: () => process.cwd(),
    pid: process.pid,
    ppid: process.ppid,
    uptime: () => process.uptime() * 1000,
    readInput: () => (isTerminal(0) ? Buffer.alloc(0) : readFileSync(0)),
    printsToTerminal: () => isTerminal(1),
    stdout: (text) => void process.stdout.write(text),
    stderr: (text) => void process.stderr.write(text),
    onInterrupt(listener) {
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, listener);
    },
  };
}
