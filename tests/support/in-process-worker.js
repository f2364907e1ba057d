// Evaluates the built bridge anew for each call, so that nothing which a module remembers reaches the next one.
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import { workerData } from "node:worker_threads";

const { port, done, dist } = workerData;
const { build } = JSON.parse(readFileSync(join(dist, "bridge.json"), "utf8"));

/** Above any real one, so that a call which has returned counts as a process that has ended. */
let lastPid = 2 ** 23;

function compile(file) {
  const filename = join(dist, "parts", build, file);
  return runInThisContext(readFileSync(filename, "utf8"), { filename });
}

function evaluate(part) {
  const module = { exports: {} };
  part(module, module.exports, require);
  return module.exports;
}

const libraries = new Map();

function require(id) {
  if (!id.startsWith(".")) return process.getBuiltinModule(id);
  if (!libraries.has(id)) libraries.set(id, evaluate(compile(id)));
  return libraries.get(id);
}

const bridge = compile("bridge.cjs");

port.on("message", async ({ name, folder, args, env, cwd, input }) => {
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
    stdout: (text) => void (result.stdout += text),
    stderr: (text) => void (result.stderr += text),
    onInterrupt() {},
  };
  try {
    result.status = await evaluate(bridge)[name](runtime, realpathSync(folder));
  } catch (error) {
    result.stderr += error.stack;
  }
  port.postMessage(result);
  Atomics.store(done, 0, 1);
  Atomics.notify(done, 0);
});
