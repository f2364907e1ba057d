import bundle from "embedded:bridge";
import { answerFrom } from "../../hook-bridge/host/answer";
import type { ProjectViews } from "../../hook-bridge/host/views";
import { refusal } from "../../hook-bridge/protocol/refusal";
import { FILE_BEHIND_LAUNCHER } from "../../hook-bridge/protocol/refusals/host";
import { realPath } from "../../hook-bridge/store/files/disk";
import { Connection } from "./connection";
import type { ConnectionMethods, Host } from "./interface";

export function createHost(vault: string): Host {
  const connection = new Connection(process.env, bundle, realPath(vault));
  const own: ConnectionMethods & Pick<ProjectViews, "watch"> = {
    useClaudeFolder: (folder) => connection.useClaudeFolder(folder),
    useLauncher: (launcher) => connection.useLauncher(launcher),
    onStopped: (listener) => void (connection.onStopped = listener),
    watch: (onChange) => connection.watch(onChange),
    close: () => connection.close(),
    async openFile(path) {
      const failure = await (await import("electron")).shell.openPath(path);
      if (!failure) return;
      throw connection.launcher.words.length > 0
        ? refusal(FILE_BEHIND_LAUNCHER, { path })
        : new Error(`${path}: ${failure}`);
    },
  };
  const method =
    (name: string) =>
    async (...args: unknown[]) =>
      await (Object.hasOwn(own, name) ? answerFrom(own)(name, args) : connection.call(name, args));
  // The bridge's methods are known here only as types. A host with a `then` would be taken for a promise.
  return new Proxy({} as Host, {
    get: (_host, name) => (typeof name === "string" && name !== "then" ? method(name) : undefined),
  });
}
