// What follows from a proof's runs.
import type { Flag } from "../../schemas/flag";
import type { Proof, Trial } from "../../schemas/proof";
import { raise } from "../flags/wording";

export type ProofVerdict = "proven" | "loads" | "unproven" | "inconclusive";

/** Undefined where there is nothing to prove, or where nobody has asked yet. */
export function verdictOf(proof: Proof | undefined): ProofVerdict | undefined {
  const trial = proof?.oldSource;
  if (!trial || trial.doubt === "not-asked") return undefined;
  if (trial.outcome === "passed") return proof.addsTests ? "unproven" : undefined;
  return ({ failed: "proven", unloaded: "loads", inconclusive: "inconclusive" } as const)[trial.outcome];
}

/** Whether the checks fail without this task's source. Undefined if that is not known. */
export function isNoticed(proof: Proof | undefined, task: string): boolean | undefined {
  const outcome = proof?.tasks?.[task]?.outcome ?? "inconclusive";
  return outcome === "inconclusive" ? undefined : outcome !== "passed";
}

export function trialsOf({ oldCode, oldSource, oldTests, tasks = {} }: Proof): Trial[] {
  return [oldCode, oldSource, oldTests, ...Object.values(tasks)].filter((trial) => trial !== undefined);
}

export function proofFlags(proof: Proof | undefined, checksPassed: boolean): Flag[] {
  if (!proof) return [];
  const dropped = proof.oldCode?.dropped ?? proof.oldTests?.dropped;
  return [
    ...(verdictOf(proof) === "unproven" ? [raise("passes-without-source")] : []),
    ...changedTests(proof, checksPassed),
    ...(dropped ? [raise("tests-dropped", { names: dropped.names, counts: [dropped.count] })] : []),
  ];
}

function changedTests({ oldTests, editedTests = [] }: Proof, checksPassed: boolean): Flag[] {
  const [file] = editedTests;
  if (oldTests?.outcome === "failed")
    return [raise("old-tests-fail", { file, names: oldTests.failed, counts: [oldTests.count ?? 0] })];
  if (oldTests?.outcome === "unloaded") return [raise("old-tests-unloaded", { file })];
  const isCleared = oldTests?.outcome === "passed" || file === undefined;
  return checksPassed && !isCleared ? [raise("tests-edited", { file, names: editedTests })] : [];
}
