// What `pace show` prints.
import { progressOf } from "../plan/change";
import { paceFences } from "../plan/plan-text";
import { answersOf } from "../rules/review";
import type { Flag } from "../schemas/flag";
import { describeFlag } from "../work/flags/wording";
import { answerText } from "./review";
import { taskText } from "./whole-plan";
import type { Recorded } from "./work-facts";

/** `standing` is its phase, or how it ended. */
export function shownChange({ id, plan, record, work: { flags } }: Recorded, standing: string): string {
  const { done, total } = progressOf(plan);
  const answers = answersOf({ record }).filter(
    ({ kind, reason, comments }) => kind === "revoked" || reason !== undefined || comments.length > 0,
  );
  return [
    `# ${id} ${plan.title} (${standing}, ${done}/${total})`,
    plan.detail,
    plan.tasks.map(taskText).join("\n"),
    ...paceFences(plan),
    plan.scope.length === 0 && "Scope: any file.",
    plan.checks.length === 0 && "Checks: none.",
    namedFlags(flags).join("\n"),
    ...answers.map((answer) => answerText(id, answer, { asHistory: true })),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function namedFlags(flags: Flag[]): string[] {
  return flags.map((flag) => `Flag (${flag.kind}): ${describeFlag(flag, "en")}`);
}
