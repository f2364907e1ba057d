// What the set-up screens make of the install's problems.
import type { Health, Problem, ProblemKind } from "../../hook-bridge/protocol/views/setup";
import { errorWords } from "../error-words";
import { TEXT } from "./strings";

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
  return only ? TEXT.notRunningIn(only.name) : TEXT.notRunning;
}

/** For a notice. */
export function healthText(health: Health): string {
  return [headline(health), ...health.problems.map(errorWords)].join("\n");
}

export function isInAFile({ kind }: Problem): boolean {
  return IN_A_FILE.includes(kind);
}
