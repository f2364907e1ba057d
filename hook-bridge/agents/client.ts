// How a person starts, resumes and stops an agent's sessions from Obsidian, with the client's own means.
import type { Stated } from "../protocol/refusal";
import type { Program } from "./program";

export interface Client {
  /** The name of its program on the PATH. */
  program: string;
  /** What a session that we start may do without asking. */
  unasked: Stated;
  start(program: Program, turn: Turn & { inWorktree: boolean }): Promise<Launch>;
  /** Undefined if the client no longer has the session. It never makes a copy of one. */
  resume(program: Program, turn: Turn & { session: string }): Promise<Launch | undefined>;
  /** It resolves once the session's process has ended. */
  stop(program: Program, session: { id: string; pid: number | undefined }): Promise<void>;
  /** The arguments that open a background session in a terminal, and whether they work while it runs. */
  opening(session: string): { args: string[]; whileRunning: boolean };
  /** For a client whose hooks do not tell of a failed turn: what its output says. Undefined while the turn goes on. */
  endingIn?(output: string): { error: string | undefined } | undefined;
}

export interface Turn {
  folder: string;
  /** It begins with words of ours, so that the client takes none of it for a command. */
  prompt: string;
  /** Where a client that runs for as long as its turn does may write its output. */
  outputFile: string;
}

/** A session that the client has taken on. Its hooks may not have run yet. */
export interface Launch {
  session: string;
  hasFailed(): Promise<boolean>;
  stop(): Promise<void>;
}
