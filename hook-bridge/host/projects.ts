import { createProject, linkProject, linkWarning, unlinkProject } from "../actions/projects/link";
import { nameToTake, renameProject } from "../actions/projects/rename";
import { recoverRecords } from "../actions/projects/recover";
import { moveIntoVault } from "../actions/projects/register";
import { renumberChange } from "../actions/plans/renumber";
import { rulesToEdit, saveRules } from "../actions/projects/rules";
import { pause, resume, switchProject, updateSettings } from "../actions/projects/switches";
import type { RuleTexts } from "../protocol/artifacts/rule-fences";
import type { Settings } from "../protocol/schemas/settings";
import type { LinkWarning } from "../protocol/views/project";
import { lostProjectNames } from "../store/projects/lost-records";
import type { Places } from "../store/projects/places";
import { findProject } from "./find-project";
import { typedPath } from "./typed-path";

export type ProjectActions = {
  /** Gives the project's name. `name` may be that of a vault folder, which links it to the repository. */
  createProject(folder: string, name?: string): Promise<string>;
  linkWarning(folder: string, project?: string): LinkWarning | undefined;
  linkProject(project: string, folder: string): Promise<void>;
  unlinkProject(project: string): Promise<void>;
  /** The name that `typed` gives. It refuses one that is taken or unfit. */
  nameToTake(project: string, typed: string): string;
  /** Obsidian renames the project's folder first, so that links to its notes follow. */
  renameProject(from: string, to: string): Promise<void>;
  /** Gives one of two changes that share `id` another, and returns that. */
  renumberChange(project: string, id: string): Promise<string>;
  readRules(project: string): RuleTexts;
  /** It is refused if the rules are no longer those that were `shown`. */
  saveRules(project: string, shown: RuleTexts, typed: RuleTexts): Promise<void>;
  moveIntoVault(project: string): Promise<void>;
  pause(project: string, minutes: number): Promise<number>;
  resume(project: string): Promise<void>;
  switchProject(project: string, on: boolean): Promise<void>;
  /** Those of which the vault has records that this computer made under an ID that it has lost. */
  lostProjects(): string[];
  recoverRecords(): Promise<string[]>;
  updateSettings(changes: Partial<Settings>): Promise<void>;
};

export function projectActions(places: Places): ProjectActions {
  return {
    createProject: async (folder, name) => (await createProject(places, typedPath(places, folder), name)).name,
    linkWarning: (folder, project) => linkWarning(places, typedPath(places, folder), project),
    linkProject: async (project, folder) => void (await linkProject(places, project, typedPath(places, folder))),
    unlinkProject: (project) => unlinkProject(places, project),
    nameToTake: (project, typed) => nameToTake(places, project, typed),
    renameProject: (from, to) => renameProject(places, from, to),
    renumberChange: (project, id) => renumberChange(findProject(places, project), id),
    readRules: (project) => rulesToEdit(findProject(places, project)),
    saveRules: (project, shown, typed) => saveRules(findProject(places, project), shown, typed),
    moveIntoVault: (project) => moveIntoVault(findProject(places, project)),
    pause: (project, minutes) => pause(findProject(places, project), minutes),
    resume: (project) => resume(findProject(places, project)),
    switchProject: (project, on) => switchProject(findProject(places, project), on),
    lostProjects: () => lostProjectNames(places),
    recoverRecords: () => recoverRecords(places),
    updateSettings: (changes) => updateSettings(places, changes),
  };
}
