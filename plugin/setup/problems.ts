// What is wrong with the install, in the person's language.
import { AGENT_NAMES } from "../../hook-bridge/protocol/agents";
import { OLDEST_NODE, type Health, type Problem, type ProblemKind } from "../../hook-bridge/protocol/views/setup";
import { CHINESE_PROBLEMS } from "../chinese/problems";
import { translated } from "../language";
import { TEXT } from "./strings";

const PROBLEMS = translated<Record<ProblemKind, (problem: Problem) => string>>(
  {
    "not-installed": ({ path }) => `The hooks are not installed in ${path} yet.`,
    "node-missing": () => `Node ${OLDEST_NODE} or later was not found. The hooks cannot start without it.`,
    "bridge-damaged": ({ path }) => `The bridge's files are missing or altered in ${path}.`,
    "bridge-older": () => "The plugin has a newer bridge than the one that is installed.",
    "bridge-newer": () => "The installed bridge is newer than this plugin. Update the plugin.",
    "settings-unreadable": ({ path, line }) =>
      `${path} cannot be read as settings. Correct it${line ? ` near line ${line}` : ""}.`,
    "setting-mistyped": ({ path, line, setting }) =>
      `${setting} has the wrong type on line ${line} of ${path}, so Claude Code skips that file and its hooks.`,
    "hooks-missing": ({ path }) => `Some of the hooks are missing from ${path}.`,
    "hooks-disabled": ({ path, line }) => `${path} sets disableAllHooks on line ${line}. Remove that line.`,
    "hooks-disabled-in-project": ({ path, line }) =>
      `${path} sets disableAllHooks on line ${line}, so nothing is gated in that repository. Remove that line.`,
    "hooks-forbidden": ({ path, setting }) =>
      `${path} sets ${setting}, so Claude Code runs none of your own hooks. Ask whoever manages this computer to allow them.`,
    "hooks-untrusted": () => "Codex skips the hooks until you trust them. Start Codex, and trust them when it asks.",
    "hooks-feature-off": ({ path }) => `${path} switches Codex's hooks off under [features]. Remove that line.`,
    "paceflow-in-project": ({ path }) => `${path} registers PACEflow. The two cannot run together: remove it there.`,
    "store-damaged": ({ path }) => `${path} cannot be read, so all code is denied. Correct it, or delete it.`,
    "gate-silent": ({ path }) => `${path} does not answer when it is run.`,
    "vault-missing": ({ path }) => `The hooks use the vault ${path}, which is missing.`,
    "vault-differs": ({ path }) => `The hooks keep their plans in ${path}, not in this vault.`,
    "vault-overridden": ({ path }) => `PACE_VAULT_PATH sends the hooks to ${path}. Unset it.`,
    "paceflow-active": () => "PACEflow is active in Claude Code. The two cannot run together.",
  },
  CHINESE_PROBLEMS,
);

/** Installing again would not cure these. Each of the first kind is cured in the file that it names. */
const IN_A_FILE: ProblemKind[] = [
  "settings-unreadable",
  "setting-mistyped",
  "hooks-disabled",
  "hooks-disabled-in-project",
  "hooks-feature-off",
  "paceflow-in-project",
  "store-damaged",
];
const ELSEWHERE: ProblemKind[] = ["hooks-forbidden", "hooks-untrusted", "vault-overridden", "bridge-newer"];

export function needsPerson({ kind }: Problem): boolean {
  return IN_A_FILE.includes(kind) || ELSEWHERE.includes(kind);
}

export function headline({ gateRuns, problems, agents }: Health): string {
  const hasKind = (...kinds: ProblemKind[]): boolean => problems.some(({ kind }) => kinds.includes(kind));
  if (gateRuns) return hasKind("hooks-disabled-in-project", "hooks-feature-off") ? TEXT.notEverywhere : TEXT.running;
  const ungated = agents.filter(({ hooks }) => hooks !== "registered");
  const [only] = agents.length > 1 && ungated.length === 1 && !hasKind("node-missing", "gate-silent") ? ungated : [];
  return only ? TEXT.notRunningIn(AGENT_NAMES[only.agent]) : TEXT.notRunning;
}

/** For a notice. */
export function healthText(health: Health): string {
  return [headline(health), ...health.problems.map(problemText)].join("\n");
}

export function problemText(problem: Problem): string {
  return PROBLEMS[problem.kind](problem);
}

export function isInAFile({ kind }: Problem): boolean {
  return IN_A_FILE.includes(kind);
}
