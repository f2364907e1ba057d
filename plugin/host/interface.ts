// The one door to the disk. Every method is async, and takes and gives plain data.
import type { Methods } from "../../hook-bridge/host/answer";
import type { BridgeMethods, VaultMethods } from "../../hook-bridge/host/methods";
import type { SetupMethods } from "../../hook-bridge/host/setup";
import type { Stated } from "../../hook-bridge/protocol/refusal";

/** What the plugin does itself, since it is about reaching the bridge. */
export type ConnectionMethods = {
  /** Without a folder, the one that the environment names. */
  useClaudeFolder(folder: string | undefined): void;
  /** The command that leads to where the agent runs, as typed. Empty for none. */
  useLauncher(launcher: string): void;
  /** `listener` hears that the bridge's process has died. Another is started without more ado. */
  onStopped(listener: (why: Stated) => void): void;
  /** Opens a file outside the vault in the program that the system has for it. */
  openFile(path: string): Promise<void>;
  /** Ends the processes. A call that still comes, such as the last save of a view, is carried out. */
  close(): void;
};

type Async<Given extends Methods> = {
  [Name in keyof Given]: (...args: Parameters<Given[Name]>) => Promise<Awaited<ReturnType<Given[Name]>>>;
};

export type VaultHost = Async<VaultMethods>;

export type Host = Async<BridgeMethods & SetupMethods & ConnectionMethods>;
