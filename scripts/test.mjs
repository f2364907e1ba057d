// Builds, then runs vitest. Where Linux allows it, the run is inside a network namespace that has only loopback.
import { spawnSync } from "node:child_process";

await import("./build.mjs");

const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)];
const unshare = [
  "unshare",
  process.getuid?.() === 0 ? "-n" : "-rn",
  "sh",
  "-c",
  'ip link set lo up && exec "$@"',
  "sh",
];
const run = ([program, ...args], stdio) => spawnSync(program, args, { stdio }).status ?? 1;

const canIsolate = run([...unshare, "true"], "ignore") === 0;
process.exitCode = run(canIsolate ? [...unshare, ...vitest] : vitest, "inherit");
