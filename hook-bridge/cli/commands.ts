import type { Command } from "./command";

/**
 * Each is loaded when it is asked for. There is no approve, sign-off, pause or disable here, because the model runs
 * these.
 */
export const COMMANDS = new Map<string, () => Promise<Command>>([
  ["new", async () => (await import("./plans")).newCommand],
  ["revise", async () => (await import("./plans")).reviseCommand],
  ["import", async () => (await import("./plans")).importCommand],
  ["task", async () => (await import("./task")).taskCommand],
  ["reply", async () => (await import("./comments")).replyCommand],
  ["verify", async () => (await import("./verify")).verifyCommand],
  ["prove", async () => (await import("./prove")).proveCommand],
  ["close", async () => (await import("./close")).closeCommand],
  ["abandon", async () => (await import("./close")).abandonCommand],
  ["diff", async () => (await import("./work-reports")).diffCommand],
  ["report", async () => (await import("./work-reports")).reportCommand],
  ["why", async () => (await import("./why")).whyCommand],
  ["finding", async () => (await import("./finding")).findingCommand],
  ["notes", async () => (await import("./notes")).notesCommand],
  ["status", async () => (await import("./reports")).statusCommand],
  ["show", async () => (await import("./reports")).showCommand],
  ["context", async () => (await import("./reports")).contextCommand],
  ["log", async () => (await import("./reports")).logCommand],
  ["install", async () => (await import("./install")).installCommand],
  ["uninstall", async () => (await import("./install")).uninstallCommand],
  ["doctor", async () => (await import("./doctor")).doctorCommand],
]);
