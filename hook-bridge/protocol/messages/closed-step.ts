import type { ChangeState } from "../rules/phase";
import type { Wording } from "./next-step";

/** What the model is told once the checks of a closed change have run again. */
export function closedStep(
  { change: { id, checks }, evidence }: ChangeState,
  canReopen: boolean,
  { pace }: Wording,
): string {
  if (checks.length === 0) return `${id} is closed, and has no checks.`;
  if (evidence === "out-of-date") return `${id}'s checks are out of date. Run \`${pace} verify ${id}\`.`;
  if (evidence !== "failed") return `${id} stays closed, with this on its record.`;
  const fix = canReopen
    ? "An edit in its scope asks the person to reopen it."
    : `A fix needs a plan, with \`${pace} new\`.`;
  return `${id} is closed, and its checks fail on the code that is here now. ${fix}`;
}
