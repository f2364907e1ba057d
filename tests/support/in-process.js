// Runs the hook and `pace` as functions, since starting Node costs more than most of their calls.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

const HERE = dirname(fileURLToPath(import.meta.url));
const DIST = join(HERE, "..", "..", "dist");
const FUNCTIONS = { "hook.cjs": "runHook", "pace.cjs": "runCli", "cli.cjs": "runCli" };
const PATIENCE_MS = 120_000;

/** A word that no shell expands. */
const WORD = /'[^']*'|"[^"$`\\]*"|[\w./-][\w./:=,@~-]*/g;
const COMMAND = new RegExp(`(?:${WORD.source})(?: (?:${WORD.source}))*`, "g");
/** Such commands joined by `&&`, of which the last may have a quoted here-document. */
const PLAIN_SCRIPT = new RegExp(`^(${COMMAND.source}(?: && ${COMMAND.source})*)(?: <<'(\\w+)'\\n([^]*\\n)\\2)?$`);

/** `spawnSync`, but a call of the built bridge starts no process, unless it needs one to behave as it would. */
export function runInProcess(program, args, options) {
  const isShell = ["sh", "bash"].includes(program);
  const calls = isShell ? shellCalls(args[1], options) : [nodeCall([program, ...args], options)];
  if (calls.includes(undefined)) return spawnSync(program, args, options);
  const total = { status: 0, stdout: "", stderr: "" };
  for (const call of calls) {
    const { status, stdout, stderr } = callWorker(call);
    Object.assign(total, { status, stdout: total.stdout + stdout, stderr: total.stderr + stderr });
    if (status !== 0) break;
  }
  return total;
}

const wordsOf = (command) => command.match(WORD).map((word) => (/^["']/.test(word) ? word.slice(1, -1) : word));

function shellCalls(script, options) {
  const [, chain, delimiterWord, input = options.input] = PLAIN_SCRIPT.exec(script) ?? [];
  if (!chain || (delimiterWord && input.split("\n").includes(delimiterWord))) return [undefined];
  return chain.match(COMMAND).map((command, index, all) => {
    const [program, ...args] = wordsOf(command);
    const start = program === "pace" ? launchedBy(join(options.env.PATH.split(delimiter)[0], program)) : [program];
    return nodeCall([...start, ...args], { ...options, input: index === all.length - 1 ? input : "" });
  });
}

/** The Node and the script that an installed `pace` starts. */
function launchedBy(path) {
  return wordsOf(/^exec (.+) "\$@"$/m.exec(bytesOf(path) ?? "")?.[1] ?? "pace");
}

function nodeCall([program, script = "", ...args], { env, cwd, input = "" }) {
  const name = FUNCTIONS[basename(script)];
  if (!name || !existsSync(program) || realpathSync(program) !== process.execPath) return undefined;
  // Node itself reads the two variables, at its start.
  if (env.NODE_OPTIONS || env.TZ || !existsSync(cwd) || !isAsBuilt(script)) return undefined;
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
  // The notice of the call before can come late, so only the value counts.
  while (Atomics.wait(done, 0, 0, PATIENCE_MS) !== "timed-out") {
    if (Atomics.load(done, 0) !== 0) return receiveMessageOnPort(port).message;
  }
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
