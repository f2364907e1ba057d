// Whether a process is still there. Its number alone does not say: the system gives that out again.
import { spawnSync } from "node:child_process";
import { uptime } from "node:os";
import { basename } from "node:path";
import type { ClientProcess } from "../../protocol/schemas/session";
import { PLATFORM, sendSignal } from "../../runtime/machine";
import { hasCode, readOrEmpty } from "../files/disk";

const SHELL = /^-?(?:sh|ash|dash|bash|zsh|ksh|fish|tcsh|nu)$/;

interface ProcessFacts {
  name: string;
  parent: number;
  /** Compared only for equality. */
  began: string;
}

export function isRunning(pid: number): boolean {
  try {
    return sendSignal(pid, 0);
  } catch (error) {
    if (hasCode(error, "ESRCH", "EPERM")) return hasCode(error, "EPERM");
    throw error;
  }
}

/** The program that ran a hook, which may have put a shell in between. */
export function clientProcess(pid: number | undefined): ClientProcess {
  const facts = pid === undefined ? undefined : factsOf(pid);
  return facts && SHELL.test(facts.name) && facts.parent > 0
    ? clientProcess(facts.parent)
    : { pid, began: facts?.began };
}

/** Where the system does not tell when a process began, one that was last `heard` before the computer started is gone. */
export function isAlive({ pid, began }: ClientProcess, heard: number): boolean {
  if (pid !== undefined && !isRunning(pid)) return false;
  if (pid !== undefined && began !== undefined) return factsOf(pid)?.began === began;
  return heard > Date.now() - uptime() * 1000;
}

/** Undefined for a process that has ended, reaped or not. Windows has no quick way to ask. */
function factsOf(pid: number): ProcessFacts | undefined {
  if (PLATFORM === "win32") return undefined;
  return PLATFORM === "linux" ? factsFromProc(pid) : factsFromPs(pid);
}

function factsFromProc(pid: number): ProcessFacts | undefined {
  const [, name, rest = ""] = /^\d+ \((.*)\) (.*)/s.exec(readOrEmpty(`/proc/${pid}/stat`)) ?? [];
  const [state, parent, ...others] = rest.split(" ");
  if (name === undefined || state === "Z") return undefined;
  const boot = readOrEmpty("/proc/sys/kernel/random/boot_id").slice(0, 8);
  return { name, parent: Number(parent), began: `${boot}-${others[17]}` };
}

function factsFromPs(pid: number): ProcessFacts | undefined {
  const columns = ["-o", "state=,ppid=,lstart=,comm="];
  const options = { encoding: "utf8", env: { LC_ALL: "C", TZ: "UTC" } } as const;
  const { stdout } = spawnSync("/bin/ps", [...columns, "-p", String(pid)], options);
  const [, parent, began, program = ""] = /^\s*[^Z\s]\S* +(\d+) +(.+? \d{4}) +(.*)/.exec(stdout ?? "") ?? [];
  return began === undefined ? undefined : { name: basename(program), parent: Number(parent), began };
}
