import { join, resolve } from "node:path";
import { inBytes } from "../../protocol/words";
import type { Agent } from "../agent";
import { codexWeakening } from "./config";
import { answerCodex } from "./events";
import { CODEX_HEALTH } from "./health";
import { codexHooks, gatesPatches } from "./registration";

export const CODEX: Agent = {
  id: "codex",
  name: "Codex",
  // It takes a hook's question for a failure, and a queued message looks just like a typed one.
  can: { ask: false, wake: true, type: false },
  textSize: inBytes,
  configFolder: (env, home) => resolve(env.CODEX_HOME || join(home, ".codex")),
  settings: {
    userFiles: (folder) => [join(folder, "hooks.json"), join(folder, "config.toml")],
    projectFiles: /^\.codex\/config\.toml$/i,
    weakening: codexWeakening,
  },
  answer: answerCodex,
  // Its sandbox is on by default, and no variable tells of it on every system.
  shellOf: ({ CODEX_SESSION_ID: session }) => (session ? { session, sandboxed: true } : undefined),
  folderVariable: "CODEX_HOME",
  registration: { file: "hooks.json", hooks: codexHooks, isGate: gatesPatches, asksForTrust: true },
  health: CODEX_HEALTH,
  client: async () => (await import("./client")).CODEX_CLIENT,
};
