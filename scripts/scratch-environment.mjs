import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Stands before the system's folders on the PATH, with a `claude` and a `codex` that only fail. */
const NO_CLIENTS = fileURLToPath(new URL("no-clients", import.meta.url));

/** A whole environment for a throwaway home. Nothing is inherited, so nothing can reach the real ~/.claude or ~/.codex. */
export function scratchEnvironment(home) {
  const tmp = join(home, "tmp");
  mkdirSync(tmp, { recursive: true });
  return {
    HOME: home,
    CLAUDE_CONFIG_DIR: join(home, ".claude"),
    CODEX_HOME: join(home, ".codex"),
    PACE_MANAGED_SETTINGS_DIR: join(home, "managed"),
    TMPDIR: tmp,
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "PACE Control",
    GIT_AUTHOR_EMAIL: "pace@example.invalid",
    GIT_COMMITTER_NAME: "PACE Control",
    GIT_COMMITTER_EMAIL: "pace@example.invalid",
    ...(process.platform === "win32" ? windows(home, tmp) : posix(home)),
  };
}

/** Makes that this process's own environment, with only the variables that `kept` matches left of the old one. */
export function enterScratchHome(home, kept = /^$/) {
  const switches = Object.entries(process.env).filter(([name]) => kept.test(name));
  const environment = { ...scratchEnvironment(home), ...Object.fromEntries(switches) };
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, environment);
  if (homedir() !== home) throw new Error(`This must run in a temporary home, not in ${homedir()}.`);
}

function posix(home) {
  // Node alone: its own folder may hold a global `claude` or `pace`.
  const bin = join(home, "bin");
  mkdirSync(bin, { recursive: true });
  if (!existsSync(join(bin, "node"))) symlinkSync(process.execPath, join(bin, "node"));
  const PATH = `${bin}:${NO_CLIENTS}:/usr/bin:/bin:/usr/sbin:/sbin`;
  // The plugin asks a login shell for its PATH, to which /etc/profile has given the machine's own.
  const profile = join(home, ".bash_profile");
  if (!existsSync(profile)) writeFileSync(profile, `PATH='${PATH.replaceAll("'", `'\\''`)}'\n`);
  return { PATH, SHELL: "/bin/bash" };
}

function windows(home, tmp) {
  const system = "C:\\Windows";
  const path = [dirname(process.execPath), "C:\\Program Files\\Git\\bin", `${system}\\System32`].join(";");
  return { PATH: path, SystemRoot: system, USERPROFILE: home, TEMP: tmp, TMP: tmp };
}
