import { Fragment, type VNode } from "preact";
import { baseName } from "../../hook-bridge/protocol/paths";
import { runsOf } from "../../hook-bridge/protocol/rules/evidence";
import { comparedResults } from "../../hook-bridge/protocol/rules/failures";
import type { CheckRun } from "../../hook-bridge/protocol/schemas/change-record";
import type { Control } from "../control";
import { ago } from "../language";
import { Banner, CodeList, Section } from "../ui/components";
import { CheckResult } from "./check-result";
import { CHECKS_TEXT } from "./checks-strings";
import { ProofSection } from "./proof-section";
import type { Reviewed, WorkState } from "./reviewed";
import { TEXT } from "./strings";

/** The latest run of the checks in each checkout. */
export function ChecksTab({
  control,
  reviewed,
  workState,
}: {
  control: Control;
  reviewed: Reviewed;
  workState: WorkState;
}): VNode {
  const { plan, state } = reviewed;
  const { record, evidence } = workState;
  const runs = evidence === "unrun" ? [] : runsOf(record).filter(({ results }) => results.length > 0);
  const unchecked = state?.uncheckedIn.map(baseName) ?? [];
  if (runs.length === 0) {
    return (
      <Section heading={plan.checks.length > 0 ? TEXT.notRun : TEXT.tabs.checks}>
        <CodeList lines={plan.checks} otherwise={TEXT.noChecks} />
      </Section>
    );
  }
  return (
    <>
      {evidence === "out-of-date" && (
        <Banner tone="warning" text={unchecked.length > 0 ? TEXT.uncheckedIn(unchecked.join(", ")) : TEXT.outOfDate} />
      )}
      {runs.map((run) => (
        <Fragment key={run.at}>
          <Run control={control} run={run} />
          <ProofSection control={control} reviewed={reviewed} run={run} />
        </Fragment>
      ))}
    </>
  );
}

function Run({ control, run }: { control: Control; run: CheckRun }): VNode {
  const { at, checkout, git, waived, waivedBefore } = run;
  const place = [baseName(checkout), git?.branch, git?.commit?.slice(0, 7), git?.dirty && TEXT.uncommitted];
  return (
    <Section heading={[TEXT.results(ago(at)), ...place].filter(Boolean).join(" · ")}>
      {comparedResults(run).map((result, index) => (
        <CheckResult key={`${index} ${result.outcome}`} control={control} result={result} checkout={checkout} />
      ))}
      {waived && <div class="pace-muted">{TEXT.waivedFor(waived)}</div>}
      {!waived && waivedBefore && <div class="pace-muted">{CHECKS_TEXT.waivedBefore(waivedBefore)}</div>}
    </Section>
  );
}
