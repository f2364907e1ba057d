// All that PACE needs of a coding agent. Each folder beside this file makes one.
import type { GatedAgent } from "../gate/agent";
import type { Environment } from "../protocol/environment";
import type { Problem } from "../protocol/views/setup";
import type { Client } from "./client";
import type { HookInput, HookOutput } from "./hook-io";
import type { ClientSettings, RegisteredHook } from "./hook-settings";

export interface Agent extends GatedAgent {
  /** Leads one of its events to the gate. */
  answer(hook: HookInput): Promise<HookOutput>;
  /** What a program's environment shows of the agent's shell. Undefined if it was not started there. */
  shellOf(env: Environment): AgentShell | undefined;
  /** The folder in which it was started, if it tells the programs that it runs. */
  startedIn?(env: Environment): string | undefined;
  /** The variable that names its `configFolder`. */
  folderVariable: string;
  registration: Registration;
  health: HealthCheck;
  /** No hook loads it. */
  client(): Promise<Client>;
}

export interface AgentShell {
  session: string;
  /** A write that the system refuses may be refused by the agent's sandbox. */
  sandboxed: boolean;
}

export interface Registration {
  /** The name of the file that lists the hooks, in the agent's folder. */
  file: string;
  hooks(node: string, entry: string): RegisteredHook[];
  /** Whether this hook is the one that judges the agent's file tools. */
  isGate: (hook: RegisteredHook) => boolean;
  /** It skips new hooks until the person has trusted them. */
  asksForTrust: boolean;
}

/** What, besides a missing hook, keeps the agent from running the gate. Only a person can change these. */
export interface HealthCheck {
  everywhere(install: AgentInstall): Problem[];
  inRepository(install: AgentInstall, root: string): Problem[];
  /** Every file that these two read. */
  files(install: AgentInstall, roots: string[]): string[];
}

/** One agent's part of the install, and a way to read the disk. */
export interface AgentInstall {
  env: Environment;
  /** The agent's folder. */
  config: string;
  /** The bridge's hook entry. */
  entry: string;
  /** The file that lists the hooks. `settings` is undefined if the agent cannot read it. */
  registered: SettingsText & { settings: ClientSettings | undefined };
  read: (path: string) => SettingsText;
  namesIn: (folder: string) => string[];
  isSameFile: (one: string, other: string) => boolean;
}

/** `text` is empty for a file that is missing or may not be read. */
export interface SettingsText {
  path: string;
  text: string;
}
