// The bridge's one bundle. `import()` keeps a call from evaluating what only the others need.
import { NODE_PROGRAM } from "./runtime/machine";
import type { Bridge } from "./runtime/parts";
import { enter } from "./runtime/runtime";

export const runHook: Bridge["runHook"] = async (runtime, folder) => {
  enter(runtime);
  return (await import("./hook")).answerHook(runtime, folder);
};

export const runCli: Bridge["runCli"] = async (runtime, folder) => {
  enter(runtime);
  return (await import("./cli/main")).main(runtime, folder);
};

export const runHost: Bridge["runHost"] = async (runtime, folder, pipes) => {
  enter(runtime);
  const { serveHost } = await import("./host/serve");
  await serveHost({ ...pipes, env: runtime.env, ownFolder: folder, node: NODE_PROGRAM });
  return 0;
};
