import { pairCommand, unpairCommand } from "../devices/commands";
import { approveCommand, changesCommand, rejectCommand, revokeCommand, signOffCommand } from "./answer-commands";
import { showTyped, statusTyped } from "./reading-commands";
import { disableCommand, enableCommand, pauseCommand, recoverCommand, resumeCommand } from "./switch-commands";
import type { TypedCommand } from "./typed-command";
import { diffTyped, exploreCommand, quickCommand, redoCommand, undoCommand } from "./work-commands";

export const TYPED_COMMANDS = new Map<string, TypedCommand>([
  ["approve", approveCommand],
  ["changes", changesCommand],
  ["reject", rejectCommand],
  ["revoke", revokeCommand],
  ["sign-off", signOffCommand],
  ["undo", undoCommand],
  ["redo", redoCommand],
  ["quick", quickCommand],
  ["explore", exploreCommand],
  ["pause", pauseCommand],
  ["resume", resumeCommand],
  ["enable", enableCommand],
  ["disable", disableCommand],
  ["recover", recoverCommand],
  ["pair", pairCommand],
  ["unpair", unpairCommand],
  ["show", showTyped],
  ["diff", diffTyped],
  ["status", statusTyped],
]);
