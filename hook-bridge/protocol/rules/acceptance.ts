// A sign-off or a waiver answers the flags that the change had then, and no later one.
import type { ChangeRecord } from "../schemas/change-record";
import type { Flag } from "../schemas/flag";
import type { EvidenceState } from "./evidence";

/** One for each name, so that a flag is new once it names more, and not once it names less. */
export function flagFacts(flags: Flag[]): string[] {
  return flags.flatMap(({ sentence, names }) => [sentence, ...names.map((name) => `${sentence} ${name}`)]);
}

/** The person has accepted the code as it is now, with each of these flags. */
export function isAccepted(state: EvidenceState & { record: ChangeRecord }, flags: Flag[]): boolean {
  const facts = flagFacts(flags);
  const seen = new Set(state.record.acceptedFlags ?? facts);
  return (state.signedOff || state.evidence === "waived") && facts.every((fact) => seen.has(fact));
}
