import { join } from "node:path";
import { inCharacters } from "../../protocol/words";
import type { Agent } from "../agent";
import { claudeFolder, claudeShell, claudeStartedIn } from "./environment";
import { answerClaude } from "./events";
import { CLAUDE_HEALTH } from "./health";
import { claudeHooks, gatesWrites } from "./registration";
import { claudeWeakening } from "./weakening";

export const CLAUDE: Agent = {
  id: "claude",
  name: "Claude Code",
  can: { ask: true, wake: true, type: true },
  textSize: inCharacters,
  configFolder: claudeFolder,
  settings: {
    userFiles: (folder) => [join(folder, "settings.json")],
    projectFiles: /^\.claude\/settings(?:\.local)?\.json$/i,
    weakening: claudeWeakening,
  },
  answer: answerClaude,
  shellOf: claudeShell,
  startedIn: claudeStartedIn,
  folderVariable: "CLAUDE_CONFIG_DIR",
  registration: { file: "settings.json", hooks: claudeHooks, isGate: gatesWrites, asksForTrust: false },
  health: CLAUDE_HEALTH,
  client: async () => (await import("./client")).CLAUDE_CLIENT,
};
