// A shell command as an adapter hands it to the gate.
import type { CommandEnd } from "../../protocol/shell/command-end";
import type { ShellCall } from "../../protocol/shell/effects";

export interface ShellCommand {
  /** Tells this call from others of the session, when `afterCommand` hears of its end. */
  id: string;
  command: string;
  dialect: ShellCall["dialect"];
  /** The agent may leave it running, in later turns too, and never say that it has ended. */
  mayRunOn?: boolean;
}

export interface EndedCommand extends ShellCommand, CommandEnd {
  /** As much of it as the client gives. */
  output: string;
}
