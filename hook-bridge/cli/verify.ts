// The command that runs a change's checks.
import { requireAllowedChecks } from "../actions/plans/standing-checks";
import { proofAfterChecks, prove } from "../actions/proof/prove";
import { outcomeLines } from "../actions/reading/verdict";
import { sessionWording } from "../actions/wording";
import { changesToCheck } from "../actions/work/checkable";
import { beginVerification, finishVerification, prepareVerification, type PreparedRun } from "../actions/work/verify";
import { proofLines } from "../protocol/messages/proof";
import { explanation, MOST_CHARACTERS, verdictLines } from "../protocol/messages/verdict";
import { hasPassed } from "../protocol/rules/evidence";
import type { ChangeState } from "../protocol/rules/phase";
import { runtime } from "../runtime/runtime";
import type { Site } from "../store/projects/project";
import { resultOf, runChecks } from "../store/repository/run-checks";
import { SUMMARY_FLAG } from "./close";
import { workingSite, type Command, type CommandRun } from "./command";
import { limitsOf, postIfSandboxed, TIMEOUT_FLAG } from "./running-checks";
import { standingOf } from "./standing";

/** In a sandbox, the hook adds the flags and the next step. */
const ROOM_FOR_THE_HOOK = 2400;

export const verifyCommand: Command = {
  operands: "[ID]",
  mostOperands: 1,
  summary: "Run a change's approved checks, and record the results",
  more: "With no live change, it runs those of this branch's closed changes again.",
  flags: {
    summary: SUMMARY_FLAG,
    timeout: TIMEOUT_FLAG,
  },
  async run(run) {
    const limits = limitsOf(run);
    const site = workingSite(run);
    const states = changesToCheck(site, run.operands[0], run.session);
    const due = states.map((state) => {
      requireAllowedChecks(site.project, state.change);
      const summary = state === states.at(-1) ? run.value("summary") : undefined;
      return { state, prepared: prepareVerification(site, state, summary) };
    });
    const shared = { run, site, limits, room: Math.floor(MOST_CHARACTERS / due.length), ran: new Map() };
    const passes: boolean[] = [];
    for (const { state, prepared } of due)
      if (!limits.signal.aborted) passes.push(await verify(shared, state, prepared));
    return passes.length === due.length && passes.every(Boolean) ? 0 : 1;
  },
};

/** What the changes of one command have in common. */
interface Shared {
  run: CommandRun;
  site: Site;
  limits: ReturnType<typeof limitsOf>;
  /** The characters that each may print. */
  room: number;
  /** The changes of a branch often have the same checks, which then run once. */
  ran: Map<string, Awaited<ReturnType<typeof runChecks>>>;
}

async function verify(shared: Shared, state: ChangeState, prepared: PreparedRun): Promise<boolean> {
  const { run, site, limits } = shared;
  const post = await postIfSandboxed(run, () => beginVerification(site.project, prepared));
  // A person at a terminal watches the checks run.
  const isWatched = !run.session && runtime().printsToTerminal();
  const onOutput = isWatched ? (text: string) => runtime().stdout(text) : undefined;
  const script = JSON.stringify(prepared.checks);
  const ran = shared.ran.get(script) ?? (await runChecks(prepared.checks, { cwd: site.checkout, ...limits, onOutput }));
  shared.ran.set(script, ran);
  const results = ran.map(resultOf);
  const proof = await prove(site, { ...proofAfterChecks(site, state), ...limits, results });
  const finished = { prepared, results, proof, printed: ran.map(({ output }) => output) };
  if (post) post.leave(JSON.stringify(finished));
  else await finishVerification(site.project, finished);

  const { flags, closing } = post
    ? { flags: [], closing: [post.notice] }
    : outcomeLines(site, standingOf(run, site, prepared.id));
  const { pace } = sessionWording(site.project.places, run.session);
  const verdict = [...verdictLines(prepared.id, finished), ...proofLines(proof, pace), ...flags];
  const room = shared.room - [...verdict, ...closing, ""].join("\n").length - (post ? ROOM_FOR_THE_HOOK : 0);
  run.print([...verdict, ...(isWatched ? [] : explanation(finished, ran, room)), ...closing].join("\n"));
  return hasPassed({ results });
}
