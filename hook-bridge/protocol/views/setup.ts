// What the installer takes and reports, as plain data that the plugin and the CLI both show.
import type { AgentId } from "../agents";
import type { Stated } from "../refusal";

/** The compiled bridge and the skills. `files` is keyed by path in the bridge's folder, with forward slashes. */
export interface Bundle {
  release: string;
  build: string;
  files: Record<string, string>;
}

export interface FoundNode {
  /** Absolute, and chosen to outlive the shell that it was found in. */
  path: string;
  /** Such as `22.11.0`. */
  version: string;
}

export const OLDEST_NODE = "20.16";

export type ProblemKind =
  | "not-installed"
  | "node-missing"
  | "bridge-damaged"
  | "bridge-older"
  | "bridge-newer"
  | "settings-unreadable"
  | "hooks-missing"
  | "setting-mistyped"
  | "hooks-disabled"
  | "hooks-disabled-in-project"
  | "hooks-forbidden"
  | "hooks-untrusted"
  | "hooks-feature-off"
  | "gate-silent"
  | "vault-missing"
  | "vault-differs"
  | "vault-overridden"
  | "store-damaged"
  | "paceflow-active"
  | "paceflow-in-project";

/** Something that is wrong with the install. */
export interface Problem extends Stated {
  kind: ProblemKind;
  /** The file or folder at fault. */
  path: string;
  /** Where in that file, from 1. */
  line?: number;
  /** What to type in a terminal, where Obsidian has a button. */
  cure?: string;
}

export function withCure({ message, cure }: Problem): string {
  return cure ? `${message} ${cure}` : message;
}

/** An agent that the set-up screen can tick. */
export interface AgentChoice {
  agent: AgentId;
  name: string;
  installed: boolean;
  asksForTrust: boolean;
}

export interface InstallRequest {
  bundle: Bundle;
  /** From `findNode`. */
  node: FoundNode | undefined;
  /** They join those that are installed. With none at all, it is Claude Code. */
  agents?: AgentId[];
  /** Left out, the installed vault stays. */
  vault?: string;
  /** Overcomes `vault-differs`, `bridge-newer` and `bridge-damaged`. */
  force?: boolean;
  /** Overcomes `paceflow-active`. */
  migrate?: boolean;
}

export interface FileChange {
  path: string;
  /** `move` takes a file or folder of PACEflow's to its backup. */
  action: "create" | "replace" | "remove" | "move";
  part: "bridge" | "skill" | "settings" | "backup" | "plugin" | "paceflow";
}

/** What there is of PACEflow v5 in Claude Code's folder. */
export interface Paceflow {
  /** Whether it has a hook registered or its marketplace plugin enabled. */
  active: boolean;
  /** The commands of its registered hooks. */
  hooks: string[];
  /** Its enabled marketplace plugins. */
  plugins: string[];
  /** Its scripts and skills. */
  files: string[];
  /** Where a migration puts those, with a copy of settings.json. */
  backup: string;
}

export interface SettingsChange {
  agent: AgentId;
  path: string;
  /** Empty if there is no such file. */
  before: string;
  after: string;
  /** Those that get a hook. */
  events: string[];
}

/** What an install will do, or has done. */
export interface InstallPreview {
  /** Install refuses while there is one. */
  obstacles: Problem[];
  /** What will still be wrong afterwards, because only the person can change it. */
  warnings: Problem[];
  bridge: string;
  vault: string | undefined;
  node: FoundNode | undefined;
  /** Empty when everything is already in place. */
  changes: FileChange[];
  /** Those that are installed or asked for, and those whose folder is on this computer. */
  agents: AgentChoice[];
  /** One for each agent. */
  settings: SettingsChange[];
  /** Skills that differ from what we installed, and so stay as they are. */
  keptSkills: string[];
  paceflow: Paceflow | undefined;
}

export interface Removal {
  changes: FileChange[];
  keptSkills: string[];
}

export interface Health {
  /** Empty when all is well. The gravest is first. */
  problems: Problem[];
  /** Whether the gate runs for every installed agent. One repository may still switch it off. */
  gateRuns: boolean;
  /** The Node that the hooks are registered with, if it runs. */
  node: FoundNode | undefined;
  /** Undefined if none is installed. `state` compares it with the bundle at hand. */
  bridge: { path: string; release: string | undefined; state: "current" | "older" | "newer" | "damaged" } | undefined;
  /** The installed vault. */
  vault: string | undefined;
  /** One for each that is installed. */
  agents: AgentHealth[];
}

export interface AgentHealth {
  agent: AgentId;
  name: string;
  hooks: "registered" | "incomplete" | "missing" | "disabled" | "untrusted";
  /** When the agent last ran one of them, in milliseconds since 1970. No list of causes is complete, but this is so. */
  lastRan: number | undefined;
}

/** Compares dotted numbers, such as releases and Node's versions. Negative if `one` is older. */
export function compareVersions(one: string, other: string): number {
  return one.localeCompare(other, "en", { numeric: true });
}
