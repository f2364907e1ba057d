// What the entries call. All that this imports statically is loaded for every hook; see scripts/build/parts.mjs.
import { answerHook } from "./hook";
import { NODE_PROGRAM } from "./runtime/machine";
import type { Bridge } from "./runtime/parts";
import { runtime } from "./runtime/runtime";

export const runHook: Bridge["runHook"] = (folder) => answerHook(runtime(), folder);

export const runCli: Bridge["runCli"] = async (folder) => (await import("./cli/main")).main(runtime(), folder);

export const runHost: Bridge["runHost"] = async (folder, pipes) => {
  const { serveHost } = await import("./host/serve");
  await serveHost({ ...pipes, env: runtime().env, ownFolder: folder, node: NODE_PROGRAM });
  return 0;
};
