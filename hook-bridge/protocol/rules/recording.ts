// Where the record of a write goes.
import { isDrift, isListed } from "../plan/scope";
import { allowsCode, belongsTo, isLifted, judgeCode, type GateState } from "./gate";
import type { StagedChange } from "./phase";

export type Destination =
  /** `unplanned` is set where no approved plan let it through. */
  | { to: "change"; state: StagedChange; unplanned: boolean }
  /** The session's own log: in a pause until that is filed as a hotfix, and past a closed gate until its next plan. */
  | { to: "unplanned" | "stray" }
  | { to: "nowhere" };

export interface WrittenFile {
  /** From its checkout. */
  file: string;
  /** It is neither prose nor ungated. */
  isCode: boolean;
  /** What is only found joins the session to no change. */
  origin: "named" | "found";
  teammate: boolean;
}

export function destinationOf(gateState: GateState, { file, isCode, origin, teammate }: WrittenFile): Destination {
  const { bound } = gateState;
  const listing = onlyOtherListing(gateState, file);
  if (listing) return { to: "change", state: listing, unplanned: false };
  const access = judgeCode(gateState, file, teammate);
  const joins = isCode && (origin === "named" || teammate);
  if (access.open && access.under && (access.under === bound || joins)) {
    return { to: "change", state: access.under, unplanned: isCode && access.lifted === true };
  }
  if (isLifted(gateState)) return { to: "unplanned" };
  // What a program wrote past a closed gate is still this session's doing.
  if (bound && (isCode || allowsCode(bound))) return { to: "change", state: bound, unplanned: !allowsCode(bound) };
  return { to: isCode ? "stray" : "nowhere" };
}

/** The one approved change of the checkout that lists a file which the session's own does not. */
function onlyOtherListing({ changes, bound, checkout, platform }: GateState, file: string): StagedChange | undefined {
  if (!bound || !allowsCode(bound) || !isDrift(bound.change.scope, file, platform)) return undefined;
  const listing = changes.filter(
    (state) => allowsCode(state) && belongsTo(state, checkout) && isListed(state.change.scope, file, platform),
  );
  return listing.length === 1 ? listing[0] : undefined;
}
