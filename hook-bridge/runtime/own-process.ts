import { readFileSync } from "node:fs";
import type { Runtime } from "./runtime";

export function ownProcess(): Runtime {
  return {
    args: process.argv.slice(2),
    env: process.env,
    cwd: () => process.cwd(),
    pid: process.pid,
    ppid: process.ppid,
    uptime: () => process.uptime() * 1000,
    readInput: () => (process.getBuiltinModule("node:tty").isatty(0) ? Buffer.alloc(0) : readFileSync(0)),
    stdout: (text) => void process.stdout.write(text),
    stderr: (text) => void process.stderr.write(text),
    onInterrupt(listener) {
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, listener);
    },
  };
}
