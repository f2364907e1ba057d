import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { clearTimeout, setTimeout } from "node:timers";
import type { Environment } from "../../protocol/environment";
import { redact } from "../../protocol/redact";
import type { CheckResult } from "../../protocol/schemas/change-record";
import { clip } from "../../protocol/words";
import { readTests } from "../../protocol/work/test-output/read-tests";
import type { TestReport } from "../../protocol/work/test-output/report";
import { isFile, PLATFORM } from "../files/disk";
import { bashShell } from "./checks/bash-shell";
import type { CheckShell, ShellOptions } from "./checks/check-shell";
import { Output } from "./checks/output";
import { sourcesIn } from "./checks/sources";
import { windowsShell } from "./checks/windows-shell";

/** The gate reads a change's record on every call, so it has to stay small. */
const MOST_NAMES = 500;
const LONGEST_NAME = 300;

/** For each command, unless `--timeout` says otherwise. */
export const CHECK_TIMEOUT_MS = 1_800_000;

export interface ChecksOptions {
  cwd: string;
  env: Environment;
  /** For each command. */
  timeoutMs: number;
  signal: AbortSignal;
  onOutput?: (text: string) => void;
}

/** A command that has run, with all that it printed. */
export interface RanCheck extends Pick<
  CheckResult,
  "command" | "outcome" | "exitCode" | "failedCommands" | "durationMs"
> {
  output: string;
  /** Undefined where it ran no test runner that we know. */
  report?: TestReport;
}

/** What is on record for a command until it has run. */
export function notRun(command: string): RanCheck {
  return { command, outcome: "interrupted", exitCode: null, durationMs: 0, output: "" };
}

/** What the store may keep of it: none of its output, but for the names of the tests that failed. */
export function resultOf({ command, outcome, exitCode, failedCommands, durationMs, report }: RanCheck): CheckResult {
  const names = report?.failures.map(({ name }) => clip(redact(name), LONGEST_NAME));
  // Some of the names would pass for all of them.
  const areAll = names && names.length <= MOST_NAMES && (names.length > 0 || !report?.counts?.failed);
  const failures = areAll ? names : undefined;
  return { command, outcome, exitCode, failedCommands, durationMs, tests: report?.counts, failures };
}

/** Runs the checks as one script. It goes on after a failure, so that the person sees all that a waiver would cover. */
export async function runChecks(checks: string[], options: ChecksOptions): Promise<RanCheck[]> {
  const { cwd, signal } = options;
  let output = new Output();
  const onOutput = (text: string): void => {
    output.add(text);
    options.onOutput?.(text);
  };
  const shell = shellFor({ cwd, env: withVerboseGo(checks, options), onOutput });
  const ran: RanCheck[] = [];
  for (const command of checks) {
    if (signal.aborted) break;
    output = new Output();
    const started = Date.now();
    const { value: ending, cutShort } = await withinLimits(shell, shell.run(command), options);
    const durationMs = Date.now() - started;
    const outcome = cutShort ?? (ending.exitCode === 0 ? "passed" : "failed");
    const text = output.text();
    ran.push({
      command,
      outcome,
      ...ending,
      durationMs,
      output: text,
      report: readTests(text, { command, folder: cwd, sources: sourcesIn(cwd) }),
    });
  }
  await withinLimits(shell, shell.close(), options);
  return [...ran, ...checks.slice(ran.length).map(notRun)];
}

/** `go test` counts its tests only when it is verbose. The variable would hide what `go env -w` has set, so we ask. */
function withVerboseGo(checks: string[], { cwd, env }: ChecksOptions): Environment {
  if (!isFile(join(cwd, "go.mod")) && !checks.some((check) => /\bgo test\b/.test(check))) return env;
  const { status, stdout } = spawnSync("go", ["env", "GOFLAGS"], { cwd, env, encoding: "utf8", windowsHide: true });
  return status === 0 ? { ...env, GOFLAGS: `-test.v ${stdout}`.trim() } : env;
}

/** Checks are written for bash, whatever shell the person types in. On Windows, a `bash` on the PATH may be WSL's. */
function shellFor(options: ShellOptions): CheckShell {
  const { PATH = "", SHELL = "" } = options.env;
  if (PLATFORM === "win32") return /bash/i.test(SHELL) ? bashShell(SHELL, options) : windowsShell(options);
  const candidates = [...PATH.split(delimiter), "/bin"].map((folder) => join("/", folder, "bash"));
  return bashShell(candidates.find(isFile) ?? "/bin/sh", options);
}

async function withinLimits<Value>(
  shell: CheckShell,
  running: Promise<Value>,
  { timeoutMs, signal }: ChecksOptions,
): Promise<{ value: Value; cutShort: CheckResult["outcome"] | undefined }> {
  let cutShort: CheckResult["outcome"] | undefined;
  const stop = (outcome: CheckResult["outcome"]): void => {
    cutShort ??= outcome;
    shell.stop();
  };
  const interrupt = (): void => stop("interrupted");
  const timer = setTimeout(() => stop("timed-out"), timeoutMs);
  signal.addEventListener("abort", interrupt);
  const value = await running;
  clearTimeout(timer);
  signal.removeEventListener("abort", interrupt);
  return { value, cutShort };
}
