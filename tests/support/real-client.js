// The real Claude Code from node_modules, in a sandbox's home, with a made-up key and a scripted model.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { startModel } from "./mock-model.js";
import { isAlive } from "./processes.js";
import { describeUnless, findProgram } from "./requirements.js";
import { CHECKOUT, put } from "./sandbox.js";

export const CLAUDE = join(CHECKOUT, "node_modules", "@anthropic-ai", "claude-code", "bin", "claude.exe");
const KEY = "sk-ant-not-a-real-key-for-pace-control-tests";
const connected = Object.values(networkInterfaces()).some((addresses) => addresses.some(({ internal }) => !internal));
const NO_ISOLATION = connected && "the network namespace has more than loopback";

/** `programs` are those that the suite needs beside the client. */
export function describeWithClient(name, tests, programs = []) {
  const absent = programs.find((program) => !findProgram(program));
  return describeUnless(NO_ISOLATION || (absent && `${absent} is not installed`), name, tests);
}

export const describeWithTerminal = (name, tests, programs = []) =>
  describeWithClient(name, tests, ["tmux", ...programs]);

export const write = (file_path, content = "export {};\n") => ({ tool: "Write", input: { file_path, content } });
export const bash = (command) => ({ tool: "Bash", input: { command } });
export const submit = (plan, command = "new") => bash(`pace ${command} <<'PACE_PLAN'\n${plan}PACE_PLAN`);

export function requireIsolation() {
  if (NO_ISOLATION) throw new Error(`No client is started, because ${NO_ISOLATION}.`);
}

export async function prepare(box, turns, env) {
  requireIsolation();
  const model = await startModel(turns);
  onTestFinished(model.close);
  const offline = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" };
  const scratch = { CLAUDE_CODE_TMPDIR: box.env.TMPDIR, XDG_RUNTIME_DIR: box.env.TMPDIR };
  return {
    model,
    env: { ...box.env, ...offline, ...scratch, ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: model.url, ...env },
  };
}

/** `claude -p`, which has nobody at it. Edits are accepted; Bash is not, unless a hook or `args` allows it. */
export async function runClient(box, { turns = [], prompt = "Go on.", args = [], cwd = box.repo, env: extra }) {
  const { model, env } = await prepare(box, turns, extra);
  const child = spawn(CLAUDE, ["-p", "--permission-mode", "acceptEdits", ...args], { cwd, env, timeout: 100_000 });
  child.stdin.end(prompt);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stdout, stderr, model };
}

/** Interactive Claude Code, under a tmux server of its own that ends with the test. */
export async function openTerminal(box, { turns = [], mode = "acceptEdits", args = [], cwd = box.repo, env: extra }) {
  const { model, env } = await prepare(box, turns, extra);
  const answered = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [KEY.slice(-20)] },
    projects: { [cwd]: { hasTrustDialogAccepted: true } },
  };
  put(join(box.config, ".claude.json"), JSON.stringify(answered));

  const terminal = startTerminal({ command: [CLAUDE, "--permission-mode", mode, ...args], cwd, env });
  await terminal.shows(/❯/);
  return { model, ...terminal };
}

export function startTerminal({ command, cwd, env }) {
  const socket = join(mkdtempSync(join(tmpdir(), "t")), "s");
  const tmux = (...words) =>
    execFileSync("tmux", ["-u", "-S", socket, "-f", "/dev/null", ...words], { env, encoding: "utf8" });
  tmux("new-session", "-d", "-x", "160", "-y", "60", "-c", cwd, ...command);
  const pid = Number(tmux("display-message", "-p", "#{pane_pid}"));
  onTestFinished(async () => {
    // A client that was killed has taken its server along.
    if (isAlive(pid)) tmux("kill-server");
    // It goes on writing to its home while it ends.
    await vi.waitUntil(() => !isAlive(pid), 30_000);
  });

  const screen = () => tmux("capture-pane", "-pJ");
  const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
  const shows = (pattern) =>
    until(() => {
      if (!pattern.test(screen())) throw new Error(`The terminal does not show ${pattern}:\n${screen()}`);
    });
  const press = (key) => tmux("send-keys", key);
  return {
    screen,
    shows,
    until,
    press,
    /** A dialog ignores keys for a moment after it opens. */
    answer: (key) =>
      vi.waitFor(
        () => {
          if (!/1\. Yes/.test(screen())) return;
          press(key);
          throw new Error(`The dialog stays open:\n${screen()}`);
        },
        { timeout: 30_000, interval: 1000 },
      ),
    async type(line) {
      tmux("send-keys", "-l", line);
      await until(() => {
        if (!screen().includes(line)) throw new Error(`The terminal has not taken "${line}":\n${screen()}`);
      });
      press("Enter");
    },
  };
}
