// What the installed bridge does for the plugin. Each group is declared beside its code, and takes and gives plain JSON.
import type { Places } from "../store/projects/places";
import { askActions, type AskActions } from "./asks";
import { branchActions, type BranchActions } from "./branches";
import { changeActions, type ChangeActions } from "./changes";
import { deviceActions, type DeviceActions } from "./devices";
import { noteActions, projectNotes, type NoteActions, type ProjectNotes } from "./notes";
import { projectActions, type ProjectActions } from "./projects";
import { startingActions, type StartingActions } from "./starting/methods";
import { projectViews, type ProjectViews } from "./views";
import { workActions, type WorkActions } from "./work";

/** What needs only the vault's visible notes, so that a device with no Node can supply it too. */
export type VaultMethods = ProjectViews & NoteActions;

export type BridgeMethods = VaultMethods &
  ProjectActions &
  ChangeActions &
  AskActions &
  WorkActions &
  BranchActions &
  ProjectNotes &
  DeviceActions &
  StartingActions;

/** Each of these gets a process of its own, so that the other calls are answered meanwhile. */
export const LONG_CALLS: (keyof BridgeMethods)[] = ["closeChange", "undo", "redo", "prove"];

export function bridgeMethods(places: Places): BridgeMethods {
  return {
    ...projectViews(places),
    ...noteActions(places),
    ...projectActions(places),
    ...changeActions(places),
    ...startingActions(places),
    ...askActions(places),
    ...workActions(places),
    ...branchActions(places),
    ...projectNotes(places),
    ...deviceActions(places),
  };
}
