// Refusals for when the plugin cannot reach the bridge. The Chinese is in plugin/chinese/host.ts.

export const BRIDGE_ABSENT = {
  code: "bridge-absent",
  en: () => "This needs the bridge, which is not installed. Set it up in PACE Control's settings.",
} as const;

export const BRIDGE_NEEDS_UPDATE = {
  code: "bridge-needs-update",
  en: () => "Projects cannot be read or changed here until you update the bridge in PACE Control's settings.",
} as const;

export const PLUGIN_NEEDS_UPDATE = {
  code: "plugin-needs-update",
  en: ({ release }: { release: string }) =>
    `Projects cannot be read or changed here until you update PACE Control to ${release}, the bridge's release.`,
} as const;

export const BRIDGE_NEEDS_REPAIR = {
  code: "bridge-needs-repair",
  en: ({ why }: { why: string }) => `The bridge does not start (${why}). Repair it in PACE Control's settings.`,
} as const;

export const BRIDGE_NEEDS_NODE = {
  code: "bridge-needs-node",
  en: () => "The bridge cannot start without Node. Install Node, and repair the bridge in PACE Control's settings.",
} as const;

export const BRIDGE_STOPPED = {
  code: "bridge-stopped",
  en: ({ why }: { why: string }) =>
    `The plugin's connection to the bridge broke (${why}), and is being made again. Check that your last action took effect.`,
} as const;

export const LAUNCHER_FAILED = {
  code: "launcher-failed",
  en: ({ launcher, why }: { launcher: string; why: string }) =>
    `Node does not start through "${launcher}" (${why}). Correct the launcher in PACE Control's settings, or install Node where it leads.`,
} as const;

export const VAULT_OUT_OF_SIGHT = {
  code: "vault-out-of-sight",
  en: ({ vault }: { vault: string }) =>
    `The vault ${vault} was not found where the launcher leads. Run \`pace install --vault DIR\` there, with the path that the vault has on that side.`,
} as const;

export const FILE_BEHIND_LAUNCHER = {
  code: "file-behind-launcher",
  en: ({ path }: { path: string }) => `${path} is where the launcher leads. Open it there.`,
} as const;
