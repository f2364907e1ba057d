// Runs the hook and `pace` as functions, since starting Node costs more than most of their calls.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

const HERE = dirname(fileURLToPath(import.meta.url));
const DIST = join(HERE, "..", "..", "dist");
const FUNCTIONS = { "hook.cjs": "runHook", "pace.cjs": "runCli", "cli.cjs": "runCli" };
const PATIENCE_MS = 120_000;

/** A word that no shell expands. */
const WORD = /'[^']*'|"[^"$`\\]*"|[\w./-][\w./:=,@~-]*/g;
const PLAIN_COMMAND = new RegExp(`^((?:${WORD.source})(?: (?:${WORD.source}))*)(?: <<'(\\w+)'\\n([^]*\\n)\\2)?$`);

/** `spawnSync`, but a call of the built bridge starts no process, unless it needs one to behave as it would. */
export function runInProcess(program, args, options) {
  const call = ["sh", "bash"].includes(program) ? shellCall(args[1], options) : nodeCall([program, ...args], options);
  return call ? callWorker(call) : spawnSync(program, args, options);
}

function shellCall(script, options) {
  const [, command, delimiterWord, input = options.input] = PLAIN_COMMAND.exec(script) ?? [];
  if (!command || (delimiterWord && input.split("\n").includes(delimiterWord))) return undefined;
  const [program, ...args] = command.match(WORD).map((word) => (/^["']/.test(word) ? word.slice(1, -1) : word));
  const bin = options.env.PATH.split(delimiter)[0];
  const isOurs = program === "pace" && bytesOf(join(bin, "pace"))?.includes(process.execPath);
  const start = isOurs ? [process.execPath, join(bin, "..", "pace.cjs")] : [program];
  return nodeCall([...start, ...args], { ...options, input });
}

function nodeCall([program, script = "", ...args], { env, cwd, input = "" }) {
  const name = FUNCTIONS[basename(script)];
  // Node itself reads these two, at its start.
  if (program !== process.execPath || !name || env.NODE_OPTIONS || env.TZ) return undefined;
  if (!existsSync(cwd) || !isAsBuilt(script)) return undefined;
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined));
  return { name, folder: dirname(script), args, env: given, cwd, input };
}

const bytesOf = (path) => (existsSync(path) ? readFileSync(path) : undefined);
const built = new Map();

/** A bridge that is damaged, or of another release, has to run as it is. */
function isAsBuilt(script) {
  const parts = JSON.parse(builtFile("bridge.json")).files.filter((file) => file.startsWith("parts/"));
  return [basename(script), ...parts].every((file) => bytesOf(join(dirname(script), file))?.equals(builtFile(file)));
}

function builtFile(name) {
  if (!built.has(name)) built.set(name, readFileSync(join(DIST, name)));
  return built.get(name);
}

let thread;

/** The bridge is asynchronous and the tests are not, so it runs on another thread, for which this one waits. */
function callWorker(call) {
  thread ??= startWorker();
  const { worker, port, done } = thread;
  Atomics.store(done, 0, 0);
  port.postMessage(call);
  if (Atomics.wait(done, 0, 0, PATIENCE_MS) !== "timed-out") return receiveMessageOnPort(port).message;
  thread = undefined;
  void worker.terminate();
  throw new Error(`${call.name} ${call.args.join(" ")} did not end.`);
}

function startWorker() {
  const { port1, port2 } = new MessageChannel();
  const done = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { port: port2, done, dist: DIST };
  const worker = new Worker(join(HERE, "in-process-worker.js"), { workerData, transferList: [port2], execArgv: [] });
  worker.unref();
  return { worker, port: port1, done };
}
