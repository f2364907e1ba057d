// The one door to the disk. Every method is async, and takes and gives plain data.
import type { ChangeActions } from "../../hook-bridge/host/changes";
import type { DeviceActions } from "../../hook-bridge/host/devices";
import type { Installer } from "./installer";
import type { NoteActions, ProjectNotes } from "../../hook-bridge/host/notes";
import type { ProjectActions } from "../../hook-bridge/host/projects";
import type { ProjectViews } from "../../hook-bridge/host/views";
import type { WorkActions } from "../../hook-bridge/host/work";

/** What needs only the vault's visible notes, so that a device with no Node can supply it too. */
export type VaultMethods = ProjectViews & NoteActions;

/** What needs this computer: its store, its repositories or its agents. Each group is declared beside its code. */
export type DesktopMethods = ProjectActions & ChangeActions & WorkActions & ProjectNotes & DeviceActions & Installer;

export type Methods = Record<string, (...args: never[]) => unknown>;
export type Async<Given extends Methods> = {
  [Name in keyof Given]: (...args: Parameters<Given[Name]>) => Promise<Awaited<ReturnType<Given[Name]>>>;
};

export type VaultHost = Async<VaultMethods>;

export interface Host extends VaultHost, Async<DesktopMethods> {}
