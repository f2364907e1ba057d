// All that the hook and the CLI know of the process that runs them. An entry gives its own; a test makes one up.
import { tmpdir } from "node:os";
import { isAbsolute, resolve } from "node:path";
import type { Environment } from "../protocol/environment";
import { PLATFORM } from "./machine";
import { ownProcess } from "./own-process";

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
  stdout(text: string): void;
  stderr(text: string): void;
  /** `listener` is called on a signal to end, which then no longer ends the process. */
  onInterrupt(listener: () => void): void;
}

let current: Runtime | undefined;

/** That of the call which this copy of the bridge was loaded for, or else this process's own. */
export function runtime(): Runtime {
  return (current ??= ownProcess());
}

/** A loaded copy of the bridge serves one call, so nothing that a module remembers reaches the next. */
export function enter(given: Runtime): void {
  current = given;
}

/** `resolve`, from the call's working folder. */
export function absolute(path: string): string {
  return isAbsolute(path) ? resolve(path) : resolve(runtime().cwd(), path);
}

/** `tmpdir`, by the call's variables. */
export function tempFolder(): string {
  const { TMPDIR, TMP, TEMP } = runtime().env;
  return absolute((PLATFORM === "win32" ? TEMP || TMP : TMPDIR || TMP || TEMP) || tmpdir());
}
