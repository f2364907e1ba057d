// Refusals about the disk, and the cures for a damaged file. The Chinese is in plugin/chinese/files.ts.
import type { Stated } from "../refusal";

export const DISK_FULL = {
  code: "disk-full",
  en: ({ path, why }: { path: string; why: string }) => `${path} could not be written (${why}). Free some disk space.`,
} as const;

export const UNWRITABLE = {
  code: "unwritable",
  en: ({ path, why }: { path: string; why: string }) =>
    `${path} could not be written (${why}). Make its folder writable.`,
} as const;

export const NOT_UTF8 = {
  code: "not-utf8",
  en: ({ name }: { name: string }) => `${name} is not UTF-8 text. Save it as UTF-8.`,
} as const;

export const FOLDER_IN_THE_WAY = {
  code: "folder-in-the-way",
  en: ({ path }: { path: string }) => `${path} is a folder, where a file belongs. Move it away.`,
} as const;

export const KEEPS_CHANGING = {
  code: "keeps-changing",
  en: ({ path }: { path: string }) =>
    `${path} keeps being changed by another program. Try again when that has finished.`,
} as const;

export const LOCKED = {
  code: "locked",
  en: ({ path }: { path: string }) => `${path} is held by another process. Try again; if none is running, delete it.`,
} as const;

export const NEWER_FORMAT = {
  code: "newer-format",
  en: ({ path }: { path: string }) => `${path} is from a newer PACE Control. Update the plugin and its bridge.`,
} as const;

export const DAMAGED_JSON = {
  code: "damaged-json",
  en: ({ path, field, cure }: { path: string; field: string; cure: Stated }) =>
    `${path} ${field ? `has a wrong value for "${field}"` : "is not a valid JSON object"}. ${cure.message}`,
} as const;

export const CORRECT_OR_DELETE = {
  code: "correct-or-delete",
  en: () => "Correct it, or delete it.",
} as const;

export const CORRECT_OR_USE_DEFAULTS = {
  code: "correct-or-use-defaults",
  en: () => "Correct it, or delete the file to get the defaults.",
} as const;

export const DELETE_AND_APPROVE = {
  code: "delete-and-approve",
  en: ({ id }: { id: string }) => `Delete it, and approve ${id} again.`,
} as const;

export const MEND_OR_PAIR_AGAIN = {
  code: "mend-or-pair-again",
  en: () => "Mend it, or delete it and pair again.",
} as const;

export const RESTORE_OR_REGISTER_AGAIN = {
  code: "restore-or-register-again",
  en: () => "Restore it, or delete it: projects register again when an agent next starts in them.",
} as const;

export const REPAIR_BRIDGE = {
  code: "repair-bridge",
  en: () => "Repair the bridge in Obsidian, or run `pace install`.",
} as const;

export const GIT_FAILED = {
  code: "git-failed",
  en: ({ command, folder, why }: { command: string; folder: string; why: string }) =>
    `\`git ${command}\` failed in ${folder}, so what has changed there is not known: ${why}`,
} as const;
