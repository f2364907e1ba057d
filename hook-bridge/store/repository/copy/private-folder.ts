// A temporary folder that only its owner can read, and that does not outlive the process that made it.
import { spawn, type ChildProcess } from "node:child_process";
import { mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { clearInterval, setInterval } from "node:timers";
import { PLATFORM } from "../../../runtime/machine";
import { runtime } from "../../../runtime/runtime";
import { ifWritable, isFolder } from "../../files/disk";
import { HEARTBEAT_MS, newCopyName } from "./leftovers";

/** Without a line of input, its owner was killed, and the checks that ran in the folder need a moment to end. */
const REMOVER = 'read -r _ || sleep 1; rm -rf -- "$0" || { chmod -R u+rwx "$0"; rm -rf -- "$0"; }';
const WINDOWS_REMOVER = 'set /p line= & rmdir /s /q "%PACE_COPY%"';

export interface PrivateFolder {
  path: string;
  remove(): Promise<void>;
}

export function makePrivateFolder(parent: string): PrivateFolder {
  const path = join(parent, newCopyName());
  // It starts first, so that no kill can come between the folder and its remover.
  const remover = startRemover(path);
  const ended = new Promise<void>((resolve) => remover.on("close", resolve).on("error", resolve));
  remover.stdin?.on("error", () => undefined);
  const touch = (): void => void (isFolder(path) && ifWritable(() => utimesSync(path, new Date(), new Date())));
  const heartbeat = setInterval(touch, HEARTBEAT_MS).unref();
  const remove = (): Promise<void> => {
    remover.stdin?.end("\n");
    return ended.finally(() => clearInterval(heartbeat));
  };
  try {
    mkdirSync(path, { mode: 0o700 });
  } catch (error) {
    void remove();
    throw error;
  }
  return { path, remove };
}

/** A process apart from ours, which removes the folder once its input ends. */
function startRemover(path: string): ChildProcess {
  const { env } = runtime();
  const options = { detached: true, windowsHide: true, stdio: ["pipe" as const, "ignore" as const, "ignore" as const] };
  return PLATFORM === "win32"
    ? spawn(WINDOWS_REMOVER, { ...options, shell: true, env: { ...env, PACE_COPY: path } })
    : spawn("/bin/sh", ["-c", REMOVER, path], { ...options, env });
}
