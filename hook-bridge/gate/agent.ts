// What an adapter tells the gate, in terms that hold for any agent.
import type { AgentProfile } from "../protocol/agents";
import type { Environment } from "../protocol/environment";
import type { ShellCall } from "../protocol/shell/effects";
import type { TextSize } from "../protocol/words";

/** The part of an `Agent` that the gate uses. */
export interface GatedAgent extends AgentProfile {
  /** How it counts a hook's text against its limit. */
  textSize: TextSize;
  /** The folder of its settings and skills, as the environment names it. */
  configFolder(env: Environment, home: string): string;
  /** The files that register its hooks, which the model may edit but not weaken. */
  settings: {
    userFiles(configFolder: string): string[];
    /** Matches a path from a project's root. */
    projectFiles: RegExp;
    weakening: Weakening;
  };
}

/** How an edit would weaken the gate, in words that follow "This edit". */
export type Weakening = (
  edit: { path: string; before: string; after: string },
  hookEntry: string,
) => string | undefined;

/** Who makes a call. */
export interface Caller {
  agent: GatedAgent;
  session: string | undefined;
  cwd: string;
  /** The folder that the agent was started in. */
  startedIn: string;
  /** A person is at the session. */
  attended: boolean;
  /** Nobody is at it, but it can wait for Obsidian's answer. That lets it approve nothing. */
  background: boolean;
  /** The agent's process, where it tells. */
  pid?: number;
  /** Whether an `ask` about this call would reach a person, and nothing else could answer it. `roots` may hold settings. */
  promptsPerson?: (reader: HookReader, roots: string[]) => Promise<boolean>;
  /** The ID of the subagent that makes the call, which shares its parent's session. */
  subagent: string | undefined;
  /** A teammate has a session of its own, and works under the lead's change. An `advised` one gets hints for denials. */
  teammate: "gated" | "advised" | undefined;
  /** The agent is in a mode of its own for planning, which ends in a dialog once the model calls `exitTool`. */
  planMode: { exitTool: string } | undefined;
  /** The shell that the model is taught to use. */
  shell: ShellCall["dialect"];
}

/** What an adapter needs to look through its agent's other hooks. */
export interface HookReader {
  places: { config: string };
  hookEntry: string;
  read(path: string): string;
}

/** How the hook was started. */
export interface HookProcess {
  env: Environment;
  bridgeFolder: string;
  /** Why the store cannot be used: an update of it could not be finished. */
  storeError?: Error;
  /** All that there is an adapter for, whether installed or not. */
  agents: GatedAgent[];
}
