// How the bridge reaches the process of the call that it serves.
import { tmpdir } from "node:os";
import { isAbsolute, resolve } from "node:path";
import { PLATFORM } from "./machine";
import { ownProcess, type Runtime } from "./own-process";

export type { Runtime };

/** Each of the bridge's bundles is a function of this. It is evaluated for one call, so no module remembers another. */
declare const givenRuntime: Runtime | undefined;

/** That of the call. Where the source runs outside those bundles, as in the plugin, it is this process's own. */
export function runtime(): Runtime {
  return typeof givenRuntime === "undefined" ? ownProcess() : givenRuntime;
}

/** `resolve`, from the call's working folder. */
export function absolute(path: string): string {
  return isAbsolute(path) ? resolve(path) : resolve(runtime().cwd(), path);
}

/** `tmpdir`, by the call's variables. */
export function tempFolder(): string {
  const { TMPDIR, TMP, TEMP } = runtime().env;
  return absolute((PLATFORM === "win32" ? TEMP || TMP : TMPDIR || TMP || TEMP) || tmpdir());
}
