// Proof for the run of the checks that is on record, as `pace prove` and the button ask for it.
import * as z from "zod/mini";
import { refusal } from "../../protocol/refusal";
import { CHECKS_UNAPPROVED, NO_RUN_TO_PROVE } from "../../protocol/refusals/work";
import { currentRuns } from "../../protocol/rules/evidence";
import { awaitsApproval, type ChangeState } from "../../protocol/rules/phase";
import type { CheckRun } from "../../protocol/schemas/change-record";
import { proofSchema } from "../../protocol/schemas/proof";
import type { Project, Site } from "../../store/projects/project";
import { requireAllowedChecks } from "../plans/standing-checks";
import { transact } from "../transaction";
import { checkable, recordOn } from "../work/checkable";
import { prove, type ProofRequest } from "./prove";

/** A proof, and the run that it belongs to. It is plain data, so that one process can make it and another record it. */
export const provedRunSchema = z.object({
  id: z.string(),
  checkout: z.string(),
  at: z.number(),
  proof: z.optional(proofSchema),
});
export type ProvedRun = z.infer<typeof provedRunSchema>;

/** A copy counts only if it behaves as the checkout does, so there has to be a whole run on the present code. */
export function runToProve({ project, checkout }: Site, state: ChangeState): CheckRun {
  const { id } = state.change;
  requireAllowedChecks(project, state.change);
  if (awaitsApproval(state)) throw refusal(CHECKS_UNAPPROVED, { id, phase: state.phase });
  const run = currentRuns(state).find((each) => each.checkout === checkout);
  if (!run?.results.every(({ outcome }) => outcome === "passed" || outcome === "failed"))
    throw refusal(NO_RUN_TO_PROVE, { id });
  return run;
}

export async function proveRun(
  site: Site,
  state: ChangeState,
  options: Pick<ProofRequest, "env" | "signal" | "timeoutMs">,
): Promise<ProvedRun> {
  const { change } = state;
  const { at, checkout, results, proof: earlier } = runToProve(site, state);
  return {
    id: change.id,
    checkout,
    at,
    proof: await prove(site, { ...options, change, results, earlier, effort: "all" }),
  };
}

/** If the checks have run again meanwhile, that run has a proof of its own. */
export function recordProof(project: Project, { id, checkout, at, proof }: ProvedRun): Promise<void> {
  return transact(project, undefined, (transaction) => {
    const state = checkable({ project, checkout }, transaction.projectState, id);
    const { verification, otherRuns, closing } = state?.record ?? {};
    if (!state || !verification || closing) return;
    const proved = (run: CheckRun): CheckRun => (run.checkout === checkout && run.at === at ? { ...run, proof } : run);
    recordOn(transaction, state, { verification: proved(verification), otherRuns: otherRuns?.map(proved) });
  });
}
