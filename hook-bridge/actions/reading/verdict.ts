import { closingLines, flagLines } from "../../protocol/messages/verdict";
import { runsOf } from "../../protocol/rules/evidence";
import type { ChangeState } from "../../protocol/rules/phase";
import type { Site } from "../../store/projects/project";
import { outputPath } from "../../store/work/check-output";

/** What is known of a run only once it is on record. */
export function outcomeLines(
  { project, checkout }: Site,
  { state, step }: { state?: ChangeState; step: string },
): { flags: string[]; closing: string[] } {
  const results = runsOf(state?.record ?? {}).find((run) => run.checkout === checkout)?.results ?? [];
  const logs = results.flatMap(({ outcome, log }) =>
    outcome !== "passed" && log ? outputPath(project.places, log) : [],
  );
  return { flags: flagLines(state?.work.flags ?? []), closing: closingLines(logs, step) };
}
