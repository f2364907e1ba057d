import { spawn } from "node:child_process";
import type { Command } from "../../hook-bridge/host/child";
import type { Environment } from "../../hook-bridge/protocol/environment";

const SHELL_PATIENCE_MS = 15_000;

/** Start-up files may print anything, so the answer follows a line of our own. */
const ASK_SHELL = `exec "\${SHELL:-sh}" -ilc 'echo; echo PACE_PATH; printenv PATH'`;

/** Starts programs where the agent runs, with the PATH of the person's shell there. With no words, that is here. */
export class Launcher {
  readonly words: string[];
  private path: Promise<string | undefined> | undefined;

  constructor(
    readonly typed: string,
    private readonly env: Environment,
    private readonly vault: string,
  ) {
    // A backslash is no escape: it is in every path on Windows.
    this.words = [...typed.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(
      ([word, double, single]) => double ?? single ?? word,
    );
  }

  async command(...words: string[]): Promise<Command> {
    const { env, vault: cwd } = this;
    const path = await (this.path ??= this.askShell());
    if (this.words.length === 0) {
      return {
        words,
        cwd,
        env: path === undefined ? env : { ...env, PATH: [path, env.PATH].filter(Boolean).join(":") },
      };
    }
    // A launcher that could not be asked this time may work the next.
    if (path === undefined) this.path = undefined;
    // Variables do not cross a launcher. WSL_UTF8 is for wsl.exe itself, which otherwise complains in UTF-16.
    const withPath = path === undefined ? [] : ["env", `PATH=${path}`];
    return { words: [...this.words, ...withPath, ...words], cwd, env: { ...env, WSL_UTF8: "1" } };
  }

  /** Obsidian, started from a dock or a menu, lacks what the shell adds. Undefined where there is no such shell. */
  private askShell(): Promise<string | undefined> {
    const isWindows = process.platform === "win32";
    if (isWindows && this.words.length === 0) return Promise.resolve(undefined);
    const [program, ...args] = [...this.words, this.words.length === 0 ? "/bin/sh" : "sh", "-c", ASK_SHELL];
    return new Promise<string | undefined>((resolve, reject) => {
      const shell = spawn(program, args, {
        ...{ env: this.env, cwd: this.vault, windowsHide: true },
        stdio: ["ignore", "pipe", "ignore"],
        // An interactive shell would take over the terminal that Obsidian was started from, and it ignores SIGTERM.
        ...{ detached: !isWindows, timeout: SHELL_PATIENCE_MS, killSignal: "SIGKILL" },
      });
      let printed = "";
      shell.stdout.setEncoding("utf8").on("data", (chunk: string) => {
        const path = /^PACE_PATH\n(.+)\n/m.exec((printed += chunk))?.[1];
        if (path !== undefined) resolve(path);
      });
      // What the start-up files leave running may hold the pipe open for good.
      shell.on("exit", (status) => status !== 0 && resolve(undefined));
      shell.on("close", () => resolve(undefined)).on("error", reject);
    }).catch(() => undefined);
  }
}
