// Records what the checks showed in a sandbox.
import { isDeepStrictEqual } from "node:util";
import { outcomeLines } from "../../actions/reading/verdict";
import { finishedRunSchema, finishVerification } from "../../actions/work/verify";
import { changeStep } from "../../protocol/messages/next-step";
import { awaitsApproval, type ChangeState } from "../../protocol/rules/phase";
import { readProjectState } from "../../store/changes/changes";
import { realPath } from "../../store/files/disk";
import { readDisposable } from "../../store/files/json-file";
import type { LeftErrand } from "../../store/sessions/outbox";
import type { Call } from "../call";
import { EnglishRefusal } from "../english-refusal";
import { VERIFY_ALONE } from "./errands";

/** Gives the flags and the next step. It refuses a run that the gate did not see begin, or that was not of the approved checks. */
export async function recordChecks(call: Call, { cwd, input = "", leftAt }: LeftErrand): Promise<string> {
  const { checksBegan = 0 } = call.session;
  if (checksBegan === 0 || leftAt < checksBegan)
    throw new EnglishRefusal(`Its result was not recorded. ${VERIFY_ALONE}`);

  const run = readDisposable(input, finishedRunSchema);
  const site = (call.find(realPath(cwd)) ?? call.here())?.site;
  const stateNow = (): ChangeState | undefined =>
    site &&
    readProjectState(site.project, call.settings, call.session).changes.find(
      ({ change }) => change.id === run?.prepared.id,
    );
  const state = stateNow();
  const ran = [run?.prepared.checks, run?.results.map(({ command }) => command)];
  const isApproved =
    state && !awaitsApproval(state) && ran.every((list) => isDeepStrictEqual(list, state.change.checks));
  if (!run || !site || !isApproved || run.prepared.checkout !== site.checkout) {
    throw new EnglishRefusal(
      "Its result was not recorded, because it is not of the approved checks. See `pace status`.",
    );
  }
  await finishVerification(site.project, run);
  const recorded = stateNow() ?? state;
  const { flags, closing } = outcomeLines(site, { state: recorded, step: changeStep(recorded, call.wording) });
  return [...flags, ...closing].join("\n");
}
