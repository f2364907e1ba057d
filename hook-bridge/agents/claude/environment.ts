// The variables that Claude Code sets and reads.
import { appendFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Call } from "../../gate/call";
import type { Environment } from "../../protocol/environment";
import { shellWord } from "../../protocol/words";
import { PLATFORM } from "../../runtime/machine";
import type { AgentShell } from "../agent";

export function claudeFolder(env: Environment, home: string): string {
  return resolve(env.CLAUDE_CONFIG_DIR || join(home, ".claude"));
}

export function claudeShell({ CLAUDE_CODE_SESSION_ID: session, SANDBOX_RUNTIME }: Environment): AgentShell | undefined {
  return session ? { session, sandboxed: SANDBOX_RUNTIME === "1" } : undefined;
}

export function claudeStartedIn(env: Environment): string | undefined {
  return env.CLAUDE_PROJECT_DIR || undefined;
}

/** Puts `pace` on the PATH of the session's shell. False if the client offers no way to. */
export function putPaceOnPath({ env, bridgeFolder, startedIn }: Call): boolean {
  if (!env.CLAUDE_ENV_FILE) return false;
  const bin = join(bridgeFolder, "bin");
  // Git Bash separates PATH with colons, so a drive letter has to be spelled its way.
  const folder = PLATFORM === "win32" ? bin.replace(/^(\w):/, "/$1").replaceAll("\\", "/") : bin;
  appendFileSync(
    env.CLAUDE_ENV_FILE,
    `export PATH=${shellWord(folder)}:"$PATH"\nexport PACE_PROJECT_DIR=${shellWord(startedIn)}\n`,
  );
  return true;
}
