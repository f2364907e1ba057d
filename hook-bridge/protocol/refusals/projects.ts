// Refusals about projects, their switches and the vault. The Chinese is in plugin/chinese/projects.ts.

export const NAME_NEEDS_LETTER = {
  code: "name-needs-letter",
  en: () => "A project's name needs a letter or a digit.",
} as const;

export const NAME_TOO_LONG = {
  code: "name-too-long",
  en: ({ most }: { most: number }) => `A project's name can have ${most} characters at most.`,
} as const;

export const NAME_RESERVED = {
  code: "name-reserved",
  en: ({ name }: { name: string }) => `Windows cannot have a folder named ${name}. Choose another name.`,
} as const;

export const NAME_IN_USE = {
  code: "name-in-use",
  en: ({ name }: { name: string }) => `There is a project or a folder named ${name} already. Choose another name.`,
} as const;

export const NAME_OF_OTHER_PROJECT = {
  code: "name-of-other-project",
  en: ({ name, root }: { name: string; root: string }) =>
    `${name} is already the project at ${root}. Choose another name.`,
} as const;

export const PROJECT_ALREADY = {
  code: "project-already",
  en: ({ root, name }: { root: string; name: string }) => `${root} is already the project ${name}.`,
} as const;

export const NOT_A_FOLDER = {
  code: "not-a-folder",
  en: ({ folder }: { folder: string }) => `${folder} is not a folder. Give the full path of the repository.`,
} as const;

export const NOT_A_FULL_PATH = {
  code: "not-a-full-path",
  en: ({ path }: { path: string }) => `"${path}" is not a full path.`,
} as const;

export const NOT_LINKED = {
  code: "not-linked",
  en: ({ name }: { name: string }) =>
    `${name} has no repository on this machine yet. Link it in Obsidian, or start the agent in it.`,
} as const;

export const NO_VAULT_TO_MOVE_INTO = {
  code: "no-vault-to-move-into",
  en: () => "There is no vault to move the artifacts into.",
} as const;

export const MOVE_CLASHES = {
  code: "move-clashes",
  en: ({ path }: { path: string }) => `${path} exists already. Merge or remove it, then move again.`,
} as const;

export const PAUSE_NEEDS_MINUTES = {
  code: "pause-needs-minutes",
  en: () => "Give the pause as a number of minutes above 0, such as 30.",
} as const;

export const PAUSE_TOO_LONG = {
  code: "pause-too-long",
  en: () => "A pause lasts up to 24 hours. For longer, switch the project off.",
} as const;

export const KEPT_OFF = {
  code: "kept-off",
  en: ({ root }: { root: string }) =>
    `${root}/.pace/disabled keeps this project off. Delete that file to switch it on.`,
} as const;

export const LIVE_PART_TOO_LARGE = {
  code: "live-part-too-large",
  en: ({ path }: { path: string }) =>
    `${path}: The live part is over the limit of 5 MB. Move what is finished below ARCHIVE.`,
} as const;

export const LATER_LAYOUT = {
  code: "later-layout",
  en: ({ folder }: { folder: string }) =>
    `${folder} has a later PACEflow layout (a changes/ folder with wikilink indexes), which is left untouched. ` +
    "The person can move those files away to start afresh, or switch this project off with /pace disable.",
} as const;

export const FOLDER_OF_NAMESAKE = {
  code: "folder-of-namesake",
  en: ({ folder }: { folder: string }) =>
    `${folder} belongs to a different repository of the same name, which another computer opened. ` +
    "Start a new session here: this repository then gets a project of its own, with its plans.",
} as const;

export const PLAN_FILES_MISSING = {
  code: "plan-files-missing",
  en: ({ folder, missing }: { folder: string; missing: string[] }) =>
    `${folder} is missing ${missing.join(" and ")}. The person can restore it, or wait for the vault to sync. ` +
    "If it was deleted on purpose, they can put an empty file in its place, or unlink the project in Obsidian.",
} as const;

export const VAULT_MISSING = {
  code: "vault-missing",
  en: ({ vault }: { vault: string }) =>
    `The vault ${vault} is missing. Mount or restore it, or name another with \`pace install --vault DIR --force\`.`,
} as const;

export const VAULT_EMPTY = {
  code: "vault-empty",
  en: ({ vault }: { vault: string }) =>
    `The vault ${vault} is missing its projects. Mount it, or let it finish syncing. If it was emptied on purpose, make a folder named projects in it.`,
} as const;

export const NO_VAULT = {
  code: "no-vault",
  en: () => "Notes live in a vault, and none is set. Run `pace install --vault DIR`.",
} as const;
