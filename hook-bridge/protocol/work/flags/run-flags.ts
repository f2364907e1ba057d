// The flags that come from the runs of the checks on the present code.
import { groupBy } from "../../group-by";
import { currentRuns, hasPassed, type EvidenceState } from "../../rules/evidence";
import type { ChangeRecord, CheckRun } from "../../schemas/change-record";
import type { Flag } from "../../schemas/flag";
import type { WorkSummary } from "../../schemas/summary";
import { proofFlags } from "../proof/verdict";
import { raise } from "./wording";

const RULES: ((run: CheckRun) => Flag[])[] = [noTests, (run) => proofFlags(run.proof, hasPassed(run))];

export interface RunFacts extends EvidenceState {
  record: ChangeRecord;
  work: Pick<WorkSummary, "missing">;
}

export function runFlags(state: RunFacts): Flag[] {
  const runs = currentRuns(state);
  if (runs.length === 0) return [];
  const flags = [
    ...runs.flatMap((run) => RULES.flatMap((rule) => rule(run))),
    ...missing(state),
    ...changedSince(state),
  ];
  // Runs in two checkouts may show the same.
  return [...new Map(flags.map((flag) => [flag.detail, flag])).values()];
}

function noTests({ results }: CheckRun): Flag[] {
  return results.flatMap(({ command, tests }) => {
    if (!tests || tests.passed + tests.failed > 0) return [];
    return raise(tests.skipped > 0 ? "all-skipped" : "none-ran", { names: [command], counts: [tests.skipped] });
  });
}

function missing({ work, leftBehind }: RunFacts): Flag[] {
  const names = [...new Set([...(work.missing ?? []), ...leftBehind])];
  return names.length > 0 ? [raise("work-missing", { names })] : [];
}

function changedSince({ laterWrites }: RunFacts): Flag[] {
  return [...groupBy(laterWrites, ({ change }) => change)].map(([change, writes]) =>
    raise("written-since", { names: [change, ...writes.map(({ file }) => file)] }),
  );
}
