// The command that makes a change's proof runs, however long they take.
import { proveRun, recordProof, runToProve } from "../actions/proof/on-request";
import { outcomeLines } from "../actions/reading/verdict";
import { changesToCheck } from "../actions/work/checkable";
import { verdictLines } from "../protocol/messages/verdict";
import { hasPassed } from "../protocol/rules/evidence";
import { proofSentences } from "../protocol/work/proof/wording";
import { workingSite, type Command } from "./command";
import { limitsOf, postIfSandboxed, TIMEOUT_FLAG } from "./running-checks";
import { standingOf } from "./standing";

export const proveCommand: Command = {
  operands: "[ID]",
  mostOperands: 1,
  summary: "Run the checks again in a copy, to show that the tests fail without the change",
  flags: { timeout: TIMEOUT_FLAG },
  async run(run) {
    const limits = limitsOf(run);
    const site = workingSite(run);
    const { project, checkout } = site;
    const state = changesToCheck(site, run.operands[0], run.session).reduce((_, latest) => latest);
    const { id } = state.change;
    const { at, results, proof: earlier } = runToProve(site, state);

    const post = await postIfSandboxed(run, () => recordProof(project, { id, checkout, at, proof: earlier }));
    const proved = await proveRun(site, state, limits);
    if (post) post.leave(JSON.stringify(proved));
    else await recordProof(project, proved);

    const { proof } = proved;
    const { flags, closing } = post
      ? { flags: [], closing: [post.notice] }
      : outcomeLines(site, standingOf(run, site, id));
    const told = [
      ...(hasPassed({ results }) ? [] : verdictLines(id, { results, proof })),
      ...proofSentences(proof, "en"),
    ];
    const nothing = `${id} has nothing to prove. That takes a change to both source and tests.`;
    run.print([...(told.length > 0 ? told : [nothing]), ...flags, ...closing].join("\n"));
    return limits.signal.aborted ? 1 : 0;
  },
};
