// The command that runs a change's checks.
import { isatty } from "node:tty";
import { outcomeLines } from "../actions/reading/verdict";
import { beginVerification, finishVerification, prepareVerification, type PreparedRun } from "../actions/work/verify";
import { explanation, MOST_CHARACTERS, verdictLines } from "../protocol/messages/verdict";
import { hasPassed } from "../protocol/rules/evidence";
import type { Site } from "../store/projects/project";
import { resultOf, runChecks } from "../store/repository/run-checks";
import { SUMMARY_FLAG } from "./close";
import { UsageError, workingSite, type Command, type CommandRun } from "./command";
import { errandPostFor, type ErrandPost } from "./sandbox";
import { standingOf } from "./standing";

const DEFAULT_TIMEOUT_SECONDS = 1800;
/** In a sandbox, the hook adds the flags and the next step. */
const ROOM_FOR_THE_HOOK = 2400;

export const verifyCommand: Command = {
  operands: "[ID]",
  mostOperands: 1,
  summary: "Run a change's approved checks, and record the results",
  flags: {
    summary: SUMMARY_FLAG,
    timeout: { value: "SECONDS", help: `The limit for each check (${DEFAULT_TIMEOUT_SECONDS})` },
  },
  async run(run) {
    const seconds = Number(run.value("timeout") ?? DEFAULT_TIMEOUT_SECONDS);
    if (!(seconds > 0 && seconds <= 86_400)) throw new UsageError("--timeout takes a number of seconds, up to 86400.");
    const site = workingSite(run);
    const interruption = new AbortController();
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => interruption.abort());

    const request = { id: run.operands[0], summary: run.value("summary"), session: run.session };
    const prepared = prepareVerification(site, request);
    const post = await begin(run, site, prepared);
    // A person at a terminal watches the checks run.
    const isWatched = !run.session && isatty(1);
    const ran = await runChecks(prepared.checks, {
      cwd: site.checkout,
      env: run.env,
      timeoutMs: seconds * 1000,
      signal: interruption.signal,
      onOutput: isWatched ? (text) => process.stdout.write(text) : undefined,
    });
    const results = ran.map(resultOf);
    const finished = { prepared, results, printed: ran.map(({ output }) => output) };
    if (post) post.leave(JSON.stringify(finished));
    else await finishVerification(site.project, finished);

    const { flags, closing } = post
      ? { flags: [], closing: [post.notice] }
      : outcomeLines(site, standingOf(run, site, prepared.id));
    const verdict = [...verdictLines(prepared.id, finished), ...flags];
    const room = MOST_CHARACTERS - [...verdict, ...closing, ""].join("\n").length - (post ? ROOM_FOR_THE_HOOK : 0);
    run.print([...verdict, ...(isWatched ? [] : explanation(finished, ran, room)), ...closing].join("\n"));
    return hasPassed({ results }) ? 0 : 1;
  },
};

/** In a sandbox the checks still run here. The notice comes at once too, since they may go on in the background. */
async function begin(run: CommandRun, { project }: Site, prepared: PreparedRun): Promise<ErrandPost | undefined> {
  try {
    await beginVerification(project, prepared);
  } catch (error) {
    const post = errandPostFor(run, error);
    if (!post) throw error;
    run.print(post.notice);
    return post;
  }
}
