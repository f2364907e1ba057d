// The flags that come from the runs of the checks on the present code.
import { currentRuns, hasPassed, type EvidenceState } from "../../rules/evidence";
import type { ChangeRecord, CheckRun } from "../../schemas/change-record";
import type { Flag } from "../../schemas/flag";
import { proofFlags } from "../proof/verdict";
import { raise } from "./wording";

const RULES: ((run: CheckRun) => Flag[])[] = [noTests, (run) => proofFlags(run.proof, hasPassed(run))];

export function runFlags(state: EvidenceState & { record: ChangeRecord }): Flag[] {
  const flags = currentRuns(state).flatMap((run) => RULES.flatMap((rule) => rule(run)));
  // Runs in two checkouts may show the same.
  return [...new Map(flags.map((flag) => [flag.detail, flag])).values()];
}

function noTests({ results }: CheckRun): Flag[] {
  return results.flatMap(({ command, tests }) => {
    if (!tests || tests.passed + tests.failed > 0) return [];
    return raise(tests.skipped > 0 ? "all-skipped" : "none-ran", { names: [command], counts: [tests.skipped] });
  });
}
