// An agent's program, as found on the PATH.
import { spawn, type ChildProcess, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Environment } from "../protocol/environment";
import { PLATFORM, sendSignal } from "../runtime/machine";

const PATIENCE_MS = 60_000;
const POLL_MS = 100;

export interface Ran {
  status: number | null;
  stdout: string;
  stderr: string;
}

export class Program {
  private constructor(
    private readonly path: string,
    private readonly env: Environment,
    private readonly home: string,
  ) {}

  /** A relative folder on the PATH is passed over: in a repository, an agent could have put a program there. */
  static find(name: string, env: Environment, home: string): Program | undefined {
    const names = PLATFORM === "win32" ? [`${name}.exe`, `${name}.cmd`] : [name];
    const path = (env.PATH ?? env.Path ?? "")
      .split(delimiter)
      .filter((folder) => isAbsolute(folder))
      .flatMap((folder) => names.map((each) => join(folder, each)))
      .find((each) => attempt(() => statSync(each).isFile()));
    return path === undefined ? undefined : new Program(path, env, home);
  }

  async run(args: string[], { folder = this.home, input = "" } = {}): Promise<Ran> {
    const child = this.spawn(args, input, { cwd: folder, env: this.env, timeout: PATIENCE_MS });
    const printed = [child.stdout, child.stderr].map(async (stream) => (stream ? text(stream) : ""));
    const [, stdout = "", stderr = ""] = await Promise.all([once(child, "close"), ...printed]);
    return { status: child.exitCode, stdout, stderr };
  }

  /** It outlives Obsidian. All that it prints goes to `outputFile`. */
  async detach(
    args: string[],
    given: { folder: string; input: string; outputFile: string; env: Environment },
  ): Promise<ChildProcess> {
    const output = openSync(given.outputFile, "w", 0o600);
    try {
      const options = { cwd: given.folder, env: { ...this.env, ...given.env }, detached: true };
      const child = this.spawn(args, given.input, { ...options, stdio: ["pipe", output, output] });
      await once(child, "spawn");
      child.unref();
      return child;
    } finally {
      closeSync(output);
    }
  }

  /** A batch file runs only in a shell. The arguments are words of ours and IDs, never the person's or the model's. */
  private spawn(args: string[], input: string, options: SpawnOptions): ChildProcess {
    const quoted = (word: string): string => `"${word.replaceAll('"', '\\"')}"`;
    const child = this.path.endsWith(".cmd")
      ? spawn([this.path, ...args].map(quoted).join(" "), { ...options, shell: true, windowsHide: true })
      : spawn(this.path, args, { ...options, windowsHide: true });
    // A program that refuses at once closes the pipe unread.
    child.stdin?.on("error", () => undefined).end(input);
    return child;
  }
}

/** The first thing that `look` finds. Undefined if it finds nothing in a minute. */
export async function waitFor<Found>(look: () => Found | Promise<Found>): Promise<NonNullable<Found> | undefined> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const found = await look();
    if (found) return found;
  }
}

/** False if the process is still there after a minute. */
export async function hasEnded(pid: number | undefined): Promise<boolean> {
  return pid === undefined || (await waitFor(() => !attempt(() => sendSignal(pid, 0)))) === true;
}

/** Asks a process to end, which it may have done already. */
export function interrupt(pid: number): void {
  attempt(() => sendSignal(pid, "SIGINT"));
}

/** False where the system answers with an error, such as for a file or a process that is not there. */
function attempt(ask: () => boolean): boolean {
  try {
    return ask();
  } catch (error) {
    if (error instanceof Error && "errno" in error) return false;
    throw error;
  }
}
