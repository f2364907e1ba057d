import { spawn, spawnSync, type SpawnOptionsWithoutStdio } from "node:child_process";
import type { Writable } from "node:stream";
import { setTimeout } from "node:timers";
import { sendSignal } from "../../../runtime/machine";
import { runtime } from "../../../runtime/runtime";
import { hasCode, PLATFORM } from "../../files/disk";

const GRACE_MS = 1000;

export interface ProcessGroup {
  input: Writable;
  /** The exit code, once all output has arrived. Null after a signal. */
  closed: Promise<number | null>;
  stop: () => void;
}

/** Starts a program. However it ends, none of the processes that it started is left. */
export function startGroup(
  [program = "", ...args]: string[],
  options: SpawnOptionsWithoutStdio,
  onOutput: (text: string) => void,
): ProcessGroup {
  const child = spawn(program, args, { ...options, detached: PLATFORM !== "win32", windowsHide: true });
  const callOffWatch = child.pid === undefined ? undefined : watch(child.pid);
  const outputs = [child.stdout, child.stderr];
  for (const stream of outputs) stream.setEncoding("utf8").on("data", onOutput);
  // Input for a process that has ended is lost, and `closed` tells of that.
  child.stdin.on("error", () => undefined);
  child.on("error", (error) => onOutput(`${error.message}\n`));
  child.on("exit", () => {
    endGroup(child.pid, "SIGKILL");
    // A daemon that left the group may still hold the pipes.
    setTimeout(() => outputs.forEach((stream) => stream.destroy()), GRACE_MS).unref();
  });
  const closed = new Promise<number | null>((resolve) => child.on("close", resolve));
  return {
    input: child.stdin,
    closed: closed.finally(callOffWatch),
    stop() {
      endGroup(child.pid, "SIGTERM");
      setTimeout(() => endGroup(child.pid, "SIGKILL"), GRACE_MS).unref();
    },
  };
}

/** If we are killed outright, the pipe closes and this shell ends the check for us. Returns what calls it off. */
function watch(group: number): (() => void) | undefined {
  if (PLATFORM === "win32") return undefined;
  const script = 'read -r _; kill -s KILL -- "-$0"';
  const shell = spawn("/bin/sh", ["-c", script, String(group)], {
    env: runtime().env,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  return () => shell.kill("SIGKILL");
}

function endGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  if (PLATFORM === "win32")
    return void spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { env: runtime().env, windowsHide: true });
  try {
    sendSignal(-pid, signal);
  } catch (error) {
    if (!hasCode(error, "ESRCH", "EPERM")) throw error;
  }
}
