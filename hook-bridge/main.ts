// The bridge's one bundle. `import()` keeps a call from evaluating what only the others need.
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
