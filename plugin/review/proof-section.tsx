import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { hasPassed } from "../../hook-bridge/protocol/rules/evidence";
import type { CheckRun } from "../../hook-bridge/protocol/schemas/change-record";
import type { Doubt } from "../../hook-bridge/protocol/schemas/proof";
import { trialsOf } from "../../hook-bridge/protocol/work/proof/verdict";
import { proofSentences } from "../../hook-bridge/protocol/work/proof/wording";
import type { Control } from "../control";
import { LANGUAGE } from "../language";
import { Button, Section } from "../ui/components";
import { PROOF_TEXT, ProofLines } from "../ui/proof";
import type { Reviewed } from "./reviewed";

/** No further run can settle these. */
const FOR_GOOD: Doubt[] = ["overlap", "not-kept", "unknown-language"];

interface Props {
  control: Control;
  reviewed: Reviewed;
  run: CheckRun;
}

/** The proof of one run, with a button while the run is of the present code and some answer is missing. */
export function ProofSection({ control, reviewed: { project, state }, run }: Props): VNode | null {
  const [isRunning, setRunning] = useState(false);
  const { proof, checkout } = run;
  if (!proof) return null;
  // After new failures, `pace verify` makes no further run.
  const isPutOff = !hasPassed(run) && Boolean(proof.editedTests?.length) && !proof.oldTests;
  const isOpen = isPutOff || trialsOf(proof).some(({ doubt }) => doubt && !FOR_GOOD.includes(doubt));
  const id = isOpen && project.root !== undefined && state?.checkedIn.includes(checkout) ? state.change.id : undefined;
  if (id === undefined && proofSentences(proof, LANGUAGE).length === 0) return null;

  const prove = async (change: string): Promise<void> => {
    setRunning(true);
    await control
      .act(project.name, (host) => host.prove(project.name, change, checkout))
      .finally(() => setRunning(false));
  };
  return (
    <Section heading={PROOF_TEXT.proof}>
      <ProofLines proof={proof} />
      {id !== undefined && (
        <div class="pace-buttons pace-prove">
          <Button off={isRunning} onClick={() => prove(id)}>
            {isRunning ? PROOF_TEXT.proving : PROOF_TEXT.prove}
          </Button>
          <span class="pace-muted">{PROOF_TEXT.hint}</span>
        </div>
      )}
    </Section>
  );
}
