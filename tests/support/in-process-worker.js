// Evaluates the built bridge anew for each call, so that nothing which a module remembers reaches the next one.
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import { workerData } from "node:worker_threads";

const { port, done, dist } = workerData;
const { build } = JSON.parse(readFileSync(join(dist, "bridge.json"), "utf8"));

/** Above any real one, so that a call which has returned counts as a process that has ended. */
let lastPid = 2 ** 23;

const [compiled, libraries] = [new Map(), new Map()];

function compile(file) {
  if (!compiled.has(file)) {
    const filename = join(dist, "parts", build, file);
    const text = readFileSync(filename, "utf8");
    compiled.set(file, { part: runInThisContext(text, { filename }), isOurs: text.includes("\n// hook-bridge/") });
  }
  return compiled.get(file);
}

/** The libraries know nothing of a call, so they are evaluated once. */
function loadBridge(runtime) {
  const own = new Map();
  const require = (id) => {
    if (!id.startsWith(".")) return process.getBuiltinModule(id);
    const { part, isOurs } = compile(id);
    const loaded = isOurs ? own : libraries;
    if (!loaded.has(id)) {
      const module = { exports: {} };
      part(module, module.exports, require, runtime);
      loaded.set(id, module.exports);
    }
    return loaded.get(id);
  };
  return require("./main.cjs");
}

const trueNow = Date.now;

port.on("message", async ({ name, folder, args, env, cwd, input }) => {
  // A test sets the bridge's clock apart from the disk's by this many milliseconds.
  Date.now = () => trueNow() + Number(env.PACE_TEST_CLOCK ?? 0);
  const result = { status: 1, stdout: "", stderr: "" };
  const started = performance.now();
  const runtime = {
    args,
    env,
    cwd: () => realpathSync(cwd),
    pid: ++lastPid,
    ppid: process.pid,
    uptime: () => performance.now() - started,
    readInput: () => Buffer.from(input),
    printsToTerminal: () => false,
    stdout: (text) => void (result.stdout += text),
    stderr: (text) => void (result.stderr += text),
    onInterrupt() {},
  };
  try {
    result.status = await loadBridge(runtime)[name](realpathSync(folder));
  } catch (error) {
    result.stderr += error.stack;
  }
  port.postMessage(result);
  Atomics.store(done, 0, 1);
  Atomics.notify(done, 0);
});
