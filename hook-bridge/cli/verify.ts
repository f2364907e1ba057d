// The command that runs a change's checks.
import { proofAfterChecks, prove } from "../actions/proof/prove";
import { outcomeLines } from "../actions/reading/verdict";
import { sessionWording } from "../actions/wording";
import { beginVerification, finishVerification, prepareVerification } from "../actions/work/verify";
import { proofLines } from "../protocol/messages/proof";
import { explanation, MOST_CHARACTERS, verdictLines } from "../protocol/messages/verdict";
import { hasPassed } from "../protocol/rules/evidence";
import { runtime } from "../runtime/runtime";
import { resultOf, runChecks } from "../store/repository/run-checks";
import { SUMMARY_FLAG } from "./close";
import { workingSite, type Command } from "./command";
import { limitsOf, postIfSandboxed, TIMEOUT_FLAG } from "./running-checks";
import { standingOf } from "./standing";

/** In a sandbox, the hook adds the flags and the next step. */
const ROOM_FOR_THE_HOOK = 2400;

export const verifyCommand: Command = {
  operands: "[ID]",
  mostOperands: 1,
  summary: "Run a change's approved checks, and record the results",
  flags: {
    summary: SUMMARY_FLAG,
    timeout: TIMEOUT_FLAG,
  },
  async run(run) {
    const limits = limitsOf(run);
    const site = workingSite(run);
    const request = { id: run.operands[0], summary: run.value("summary"), session: run.session };
    const prepared = prepareVerification(site, request);
    const proofRequest = proofAfterChecks(site, prepared.id);
    const post = await postIfSandboxed(run, () => beginVerification(site.project, prepared));
    // A person at a terminal watches the checks run.
    const isWatched = !run.session && runtime().printsToTerminal();
    const ran = await runChecks(prepared.checks, {
      cwd: site.checkout,
      ...limits,
      onOutput: isWatched ? (text) => runtime().stdout(text) : undefined,
    });
    const results = ran.map(resultOf);
    const proof = proofRequest && (await prove(site, { ...proofRequest, ...limits, results }));
    const finished = { prepared, results, proof, printed: ran.map(({ output }) => output) };
    if (post) post.leave(JSON.stringify(finished));
    else await finishVerification(site.project, finished);

    const { flags, closing } = post
      ? { flags: [], closing: [post.notice] }
      : outcomeLines(site, standingOf(run, site, prepared.id));
    const { pace } = sessionWording(site.project.places, run.session);
    const verdict = [...verdictLines(prepared.id, finished), ...proofLines(proof, pace), ...flags];
    const room = MOST_CHARACTERS - [...verdict, ...closing, ""].join("\n").length - (post ? ROOM_FOR_THE_HOOK : 0);
    run.print([...verdict, ...(isWatched ? [] : explanation(finished, ran, room)), ...closing].join("\n"));
    return hasPassed({ results }) ? 0 : 1;
  },
};
