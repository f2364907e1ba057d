import type { Draft } from "../../protocol/plan/draft";
import { missingChecks } from "../../protocol/plan/standing-checks";
import { refusal } from "../../protocol/refusal";
import { CHECK_BREAKS_RULE } from "../../protocol/refusals/plans";
import type { Project } from "../../store/projects/project";
import { loadRules } from "../../store/projects/rules";
import { commandsIn, ruleAgainstCommands } from "../../store/repository/shell-effects";

export function withStandingChecks(project: Project, draft: Draft): Draft {
  return { ...draft, checks: [...missingChecks(draft.checks, loadRules(project).checks), ...draft.checks] };
}

/** `pace verify` would run what the shell may not. The project's own checks are the person's word. */
export function requireAllowedChecks(project: Project, { checks }: { checks: string[] }): void {
  const { never, checks: standing } = loadRules(project);
  const own = [...standing, ...missingChecks([], standing)];
  for (const check of never.length > 0 ? checks.filter((each) => !own.includes(each)) : []) {
    const rule = ruleAgainstCommands(never, commandsIn(check, "bash"));
    if (rule !== undefined) throw refusal(CHECK_BREAKS_RULE, { check, rule });
  }
}
