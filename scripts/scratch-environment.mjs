import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";

/** A whole environment for a throwaway home. Nothing is inherited, so nothing can reach the real ~/.claude. */
export function scratchEnvironment(home) {
  const tmp = join(home, "tmp");
  mkdirSync(tmp, { recursive: true });
  return {
    HOME: home,
    CLAUDE_CONFIG_DIR: join(home, ".claude"),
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

function posix(home) {
  // Node alone: its own folder may hold a global `claude` or `pace`.
  const bin = join(home, "bin");
  mkdirSync(bin, { recursive: true });
  if (!existsSync(join(bin, "node"))) symlinkSync(process.execPath, join(bin, "node"));
  return { PATH: `${bin}:/usr/bin:/bin:/usr/sbin:/sbin`, SHELL: "/bin/bash" };
}

function windows(home, tmp) {
  const system = "C:\\Windows";
  const path = [dirname(process.execPath), "C:\\Program Files\\Git\\bin", `${system}\\System32`].join(";");
  return { PATH: path, SystemRoot: system, USERPROFILE: home, TEMP: tmp, TMP: tmp };
}
