// Records what the checks showed in a sandbox.
import { isDeepStrictEqual } from "node:util";
import { provedRunSchema, recordProof } from "../../actions/proof/on-request";
import { standingIn } from "../../actions/reading/standing";
import { outcomeLines } from "../../actions/reading/verdict";
import { checkable } from "../../actions/work/checkable";
import { finishedRunSchema, finishVerification } from "../../actions/work/verify";
import { VERIFY_ALONE } from "../../protocol/messages/errand-notice";
import { awaitsApproval, type ChangeState } from "../../protocol/rules/phase";
import { readProjectState } from "../../store/changes/changes";
import { realPath } from "../../store/files/disk";
import { readDisposable } from "../../store/files/json-file";
import type { Site } from "../../store/projects/project";
import type { LeftErrand } from "../../store/sessions/outbox";
import type { Call } from "../call";
import { EnglishRefusal } from "../english-refusal";

const NOT_APPROVED = "Its result was not recorded, because it is not of the approved checks. See `pace status`.";

/** Gives the flags and the next step. It refuses a run that was not of the approved checks. */
export async function recordChecks(call: Call, errand: LeftErrand): Promise<string> {
  const site = siteOf(call, errand);
  const run = readDisposable(errand.input ?? "", finishedRunSchema);
  const state = site && run && stateOf(call, site, run.prepared.id);
  const ran = [run?.prepared.checks, run?.results.map(({ command }) => command)];
  const isApproved =
    state && !awaitsApproval(state) && ran.every((list) => isDeepStrictEqual(list, state.change.checks));
  if (!isApproved || run.prepared.checkout !== site.checkout) throw new EnglishRefusal(NOT_APPROVED);
  await finishVerification(site.project, run);
  return outcomeOf(call, site, state);
}

/** The same for `pace prove`. */
export async function recordProved(call: Call, errand: LeftErrand): Promise<string> {
  const site = siteOf(call, errand);
  const proved = readDisposable(errand.input ?? "", provedRunSchema);
  const state = site && proved && stateOf(call, site, proved.id);
  if (!state || proved.checkout !== site.checkout) throw new EnglishRefusal(NOT_APPROVED);
  await recordProof(site.project, proved);
  return outcomeOf(call, site, state);
}

/** It refuses a run that the gate did not see begin. */
function siteOf(call: Call, { cwd, leftAt }: LeftErrand): Site | undefined {
  const { checksBegan = 0 } = call.session;
  if (checksBegan === 0 || leftAt < checksBegan)
    throw new EnglishRefusal(`Its result was not recorded. ${VERIFY_ALONE}`);
  return (call.find(realPath(cwd)) ?? call.here())?.site;
}

function stateOf({ settings, session }: Call, site: Site, id: string): ChangeState | undefined {
  return checkable(site, readProjectState(site.project, settings, session), id);
}

function outcomeOf(call: Call, site: Site, earlier: ChangeState): string {
  const projectState = readProjectState(site.project, call.settings, call.session);
  const { flags, closing } = outcomeLines(site, standingIn(site, projectState, earlier.change.id, call.wording));
  return [...flags, ...closing].join("\n");
}
