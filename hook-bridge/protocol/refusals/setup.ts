// Refusals about installing the bridge and pairing a device. The Chinese is in plugin/chinese/setup.ts.
import { withCure, type Problem } from "../views/setup";
import { listOf } from "../words";

export const INSTALL_PROBLEMS = {
  code: "install-problems",
  en: ({ problems }: { problems: Problem[] }) => problems.map(withCure).join("\n"),
} as const;

export const UNKNOWN_AGENT = {
  code: "unknown-agent",
  en: ({ id, known }: { id: string; known: string[] }) =>
    `There is no agent "${id}". This release knows ${listOf(known, 10)}.`,
} as const;

export const BRIDGE_DOES_NOT_RUN = {
  code: "bridge-does-not-run",
  en: ({ node, why }: { node: string; why: string }) =>
    `The bridge does not run with ${node} (${why}), so nothing was changed. Try another Node, or a fresh copy of PACE Control.`,
} as const;

export const BUNDLE_DAMAGED = {
  code: "bundle-damaged",
  en: ({ path }: { path: string }) =>
    `${path} is missing or damaged. Repair the bridge in Obsidian, or run \`pace install\` from a fresh copy of the package.`,
} as const;

export const PAIRING_CODE_INCOMPLETE = {
  code: "pairing-code-incomplete",
  en: () => "Give the whole code that the device shows: five groups of four signs.",
} as const;

export const PAIRING_CODE_UNKNOWN = {
  code: "pairing-code-unknown",
  en: ({ pairingCode }: { pairingCode: string }) =>
    `No device has asked with the code ${pairingCode}, so nothing is paired. Check it against the device's screen, or wait for sync.`,
} as const;

export const WHICH_DEVICE = {
  code: "which-device",
  en: ({ names }: { names: string[] }) => `Name a paired device: ${listOf(names, 10)}.`,
} as const;

export const NO_DEVICE = {
  code: "no-device",
  en: () => "No device is paired.",
} as const;

export const DEVICES_NEED_THIS_VAULT = {
  code: "devices-need-this-vault",
  en: () => "Devices answer through the vault that the bridge is installed for. Set it up for this vault first.",
} as const;

export const NO_COMPUTER_ID = {
  code: "no-computer-id",
  en: () => "This computer has no ID yet. Repair the bridge in Obsidian, or run `pace install`.",
} as const;

export const BRIDGE_NOT_UPDATED = {
  code: "bridge-not-updated",
  en: ({ path }: { path: string }) =>
    `The bridge in ${path} is from an earlier release. Update it in Obsidian's settings, or run \`pace install\`.`,
} as const;

export const NO_LOST_RECORDS = {
  code: "no-lost-records",
  en: () => "The vault has no earlier records of this computer.",
} as const;

export const MIGRATION_FAILED = {
  code: "migration-failed",
  en: ({ why }: { why: string }) =>
    `What an earlier release stored could not be converted (${why}). Nothing is lost, and \`pace install\` tries again.`,
} as const;
