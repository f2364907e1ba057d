// What is wrong with the install. The Chinese is in plugin/chinese/problems.ts.
import { OLDEST_NODE } from "../views/setup";

export const NOT_INSTALLED = {
  code: "not-installed",
  en: ({ path }: { path: string }) => `PACE's hooks are not installed in ${path} yet, so nothing is gated.`,
} as const;

export const NODE_NOT_FOUND = {
  code: "node-not-found",
  en: () => `Node ${OLDEST_NODE} or later was not found. The hooks cannot start without it.`,
} as const;

export const NODE_DOES_NOT_RUN = {
  code: "node-does-not-run",
  en: ({ node }: { node: string }) => `The hooks use ${node}, which does not run or is older than Node ${OLDEST_NODE}.`,
} as const;

export const BRIDGE_NOT_EXAMINED = {
  code: "bridge-not-examined",
  en: ({ why }: { why: string }) =>
    `The bridge could not be examined (${why}). Make that file readable, and try again.`,
} as const;

export const BRIDGE_FILE_DAMAGED = {
  code: "bridge-file-damaged",
  en: ({ path }: { path: string }) => `${path} is missing or damaged.`,
} as const;

export const VAULT_UNKNOWN = {
  code: "vault-unknown",
  en: ({ path }: { path: string }) => `${path} is missing or damaged, so the installed vault is unknown.`,
} as const;

export const BRIDGE_OLDER = {
  code: "bridge-older",
  en: ({ path, installed, offered }: { path: string; installed: string; offered: string }) =>
    `The bridge in ${path} (${installed}) is not the one that came with this release (${offered}).`,
} as const;

export const BRIDGE_NEWER = {
  code: "bridge-newer",
  en: ({ path, installed, offered }: { path: string; installed: string; offered: string }) =>
    `The bridge in ${path} is release ${installed}, newer than this ${offered}. Update PACE Control.`,
} as const;

export const SETTINGS_NOT_JSON = {
  code: "settings-not-json",
  en: ({ path, line, agent }: { path: string; line: number; agent: string }) =>
    `${path} is not valid JSON near line ${line} (a comment, or a comma too many or too few?), so ${agent} skips it. It is untouched: correct it, and try again.`,
} as const;

export const SETTINGS_MISSHAPEN = {
  code: "settings-misshapen",
  en: ({ path, line, agent }: { path: string; line: number; agent: string }) =>
    `${path} is not in the form that ${agent} expects near line ${line}. It is untouched: correct it, and try again.`,
} as const;

export const CONFIG_UNREADABLE = {
  code: "config-unreadable",
  en: ({ agent, path }: { agent: string; path: string }) => `${agent} cannot read ${path}. Correct it.`,
} as const;

export const SETTING_MISTYPED = {
  code: "setting-mistyped",
  en: ({ path, line, setting, type }: { path: string; line: number; setting: string; type: string }) =>
    `${path}:${line}: ${setting} must be ${type}. Until it is, Claude Code skips the whole file, and nothing is gated.`,
} as const;

export const GATE_NOT_REGISTERED = {
  code: "gate-not-registered",
  en: ({ path }: { path: string }) => `${path} does not register the gate.`,
} as const;

export const HOOKS_MISSING = {
  code: "hooks-missing",
  en: ({ path }: { path: string }) => `${path} lacks some of PACE's hooks, or has altered ones.`,
} as const;

export const HOOKS_DISABLED = {
  code: "hooks-disabled",
  en: ({ path, line }: { path: string; line: number }) =>
    `${path} sets disableAllHooks on line ${line}, so nothing is gated. Remove that line.`,
} as const;

export const HOOKS_DISABLED_IN_PROJECT = {
  code: "hooks-disabled-in-project",
  en: ({ path, line }: { path: string; line: number }) =>
    `${path} sets disableAllHooks on line ${line}, so nothing is gated in that repository. Remove that line.`,
} as const;

export const HOOKS_FORBIDDEN = {
  code: "hooks-forbidden",
  en: ({ path, setting }: { path: string; setting: string }) =>
    `${path} sets ${setting}, so Claude Code runs none of your own hooks, and nothing is gated. Ask whoever manages this computer to allow them.`,
} as const;

export const HOOKS_UNTRUSTED = {
  code: "hooks-untrusted",
  en: ({ agent }: { agent: string }) =>
    `${agent} skips the hooks until you trust them. Start ${agent} and trust them when it asks, or with /hooks.`,
} as const;

export const HOOKS_FEATURE_OFF = {
  code: "hooks-feature-off",
  en: ({ path }: { path: string }) =>
    `${path} switches Codex's hooks off under [features], so nothing is gated where it applies. Remove that line.`,
} as const;

export const GATE_SILENT = {
  code: "gate-silent",
  en: ({ path, why }: { path: string; why: string }) => `The gate is not running: ${path} does not answer (${why}).`,
} as const;

export const VAULT_NOT_USED = {
  code: "vault-not-used",
  en: ({ vault }: { vault: string }) => `The hooks use no vault, so ${vault} shows none of their plans.`,
} as const;

export const VAULT_DIFFERS = {
  code: "vault-differs",
  en: ({ installed, vault }: { installed: string; vault: string }) =>
    `The hooks keep their plans in ${installed}, not in ${vault}.`,
} as const;

export const VAULT_OVERRIDDEN = {
  code: "vault-overridden",
  en: ({ vault, installed }: { vault: string; installed: string }) =>
    `PACE_VAULT_PATH points to ${vault}, but the installed vault is ${installed}. Unset it, or install there.`,
} as const;

export const PACEFLOW_ACTIVE = {
  code: "paceflow-active",
  en: ({ path }: { path: string }) => `PACEflow is active in ${path}. The two cannot run together.`,
} as const;

export const PACEFLOW_IN_PROJECT = {
  code: "paceflow-in-project",
  en: ({ path }: { path: string }) =>
    `${path} registers PACEflow. The two cannot run together: remove its hooks or its plugin from that file.`,
} as const;
