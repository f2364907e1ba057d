// Runs a change's checks again in a copy, on other combinations of its code and tests. It writes nothing to the store.
import { dirname, join, posix } from "node:path";
import type { Environment } from "../../protocol/environment";
import type { Change } from "../../protocol/plan/change";
import { redact } from "../../protocol/redact";
import { hasPassed, runsOf } from "../../protocol/rules/evidence";
import { comparedResults, failsOnlyAsBefore } from "../../protocol/rules/failures";
import type { StagedChange } from "../../protocol/rules/phase";
import type { CheckResult } from "../../protocol/schemas/change-record";
import type { Doubt, Proof, Trial } from "../../protocol/schemas/proof";
import type { Contents } from "../../protocol/work/merge";
import { combinationsOf, type Combination } from "../../protocol/work/proof/combinations";
import { canRunCode, wantedRuns } from "../../protocol/work/proof/wanted";
import { trialsOf } from "../../protocol/work/proof/verdict";
import { namesIn } from "../../store/files/disk";
import type { Site } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { readChains } from "../../store/work/chains";
import { blobsOf, contentKey } from "../../store/work/content-key";
import { readFileNow } from "../../store/work/contents";
import { LOG_FOLDERS, logPath } from "../../store/work/work-log";
import { writtenFiles } from "../../store/work/written-files";
import { Canaries } from "./canaries";
import { Inconclusive, TestBed } from "./test-bed";
import { tryOldCode, tryOldTests, tryWithoutSource, type Lab } from "./trials";

/** For all the runs that `pace verify` makes. The rest of two minutes is for removing the copy. */
const BUDGET_MS = 110_000;

export interface ProofRequest {
  change: Change;
  /** What the checks gave in the checkout. */
  results: CheckResult[];
  /** The last proof in this checkout. What it answered for the same content is not run again. */
  earlier: Proof | undefined;
  /** `none` only says which runs are wanted. */
  effort: "none" | "limited" | "all";
  env: Environment;
  signal: AbortSignal;
  /** For each command. */
  timeoutMs: number;
}

/** For `pace verify`, from the change as it was before its run replaces the last one. */
export function proofAfterChecks(
  { project, checkout }: Site,
  { change, record }: StagedChange,
): Pick<ProofRequest, "change" | "earlier" | "effort"> {
  const earlier = runsOf(record).find((run) => run.checkout === checkout)?.proof;
  return { change, earlier, effort: readSettings(project.places).proof === "auto" ? "limited" : "none" };
}

/** Undefined where no run has anything to tell. */
export async function prove({ project, checkout }: Site, request: ProofRequest): Promise<Proof | undefined> {
  const { change, results, effort } = request;
  if (results.length === 0 || results.some(({ outcome }) => outcome === "interrupted" || outcome === "timed-out"))
    return undefined;
  const chains = LOG_FOLDERS.flatMap((folder) => readChains(logPath(project, folder, change.id), change.tasks));
  const written = writtenFiles(project.places, chains, checkout);
  const read = (path: string): string | undefined => readFileNow(join(checkout, path)).bytes?.toString();
  const combinations = combinationsOf(written, { change, read });
  const wanted = wantedRuns(combinations, results);
  if (!wanted.oldCode && !wanted.oldSource && !wanted.oldTests && wanted.tasks.length === 0) return undefined;

  const changed = written.map(({ path }) => path);
  const blobs = effort === "none" && !request.earlier ? undefined : blobsOf(checkout, changed);
  const bed = new TestBed({ ...request, checkout, changed, budgetMs: effort === "all" ? undefined : BUDGET_MS });
  const source = combinations.source.map(({ path }) => path);
  const files = blobs ? [...blobs.keys()] : source.flatMap((path) => filesBeside(checkout, path));
  const lab: Lab = { bed, combinations, canaries: new Canaries(bed, checkout, source, files) };
  const known = new Map(trialsOf(request.earlier ?? {}).map((trial) => [trial.key, trial]));
  const barred: Doubt | undefined =
    effort === "none" ? "not-asked" : canRunCode(change.checks) ? undefined : "tests-not-run";

  /** `facts` are what the answer depends on beside the content. */
  async function answer(
    combination: Combination,
    facts: unknown,
    find: (contents: Contents) => Promise<Trial>,
  ): Promise<Trial> {
    try {
      const contents = knownContents(combination, combinations.oldCode);
      const key = blobs && contentKey(blobs, contents, [change.checks, facts]);
      const remembered = key === undefined ? undefined : known.get(key);
      if (remembered) return remembered;
      if (barred) throw new Inconclusive(barred);
      const trial = { ...(await find(contents)), key };
      known.set(key, trial);
      return trial;
    } catch (error) {
      if (!(error instanceof Inconclusive)) throw error;
      return { outcome: "inconclusive", doubt: error.doubt, about: error.about && redact(error.about) };
    }
  }

  const present =
    blobs &&
    contentKey(
      blobs,
      new Map(),
      results.map(({ outcome, tests, failures }) => [outcome, tests, failures]),
    );
  const { edits, changesSource, changesChecks } = combinations;
  const proof: Proof = { addsTests: edits.adds && changesSource, editedTests: edits.lost };
  const findOldCode = async (): Promise<void> => {
    proof.oldCode = await answer(combinations.oldCode, ["code", changesChecks && present], async (contents) => {
      const { trial, before } = await tryOldCode(lab, contents);
      proof.before = before;
      return trial;
    });
    if (proof.oldCode.key !== undefined) proof.before ??= request.earlier?.before;
  };
  const withoutSource = (combination: Combination, isClaimed: boolean): Promise<Trial> =>
    answer(combination, ["source", present, isClaimed], (contents) => tryWithoutSource(lab, contents, isClaimed));

  try {
    const passed = hasPassed({ results });
    if (wanted.oldCode && !passed) await findOldCode();
    // The agent has failures of its own to mend, so this code will not stay.
    const isBroken = comparedResults({ results, proof }).some(
      ({ outcome, passedBefore, newFailures = [] }) => outcome === "failed" && (passedBefore || newFailures.length > 0),
    );
    if (isBroken && effort !== "all") return proof;

    // A test that fails with the source says nothing by failing without it.
    const mayProve = failsOnlyAsBefore({ results, proof });
    if (wanted.oldSource && mayProve)
      proof.oldSource = await withoutSource(combinations.oldSource, proof.addsTests === true);
    if (wanted.oldTests)
      proof.oldTests = await answer(combinations.oldTests, ["tests", present], (contents) =>
        tryOldTests(lab, contents),
      );
    if (wanted.oldCode && passed) await findOldCode();
    for (const [task, combination] of mayProve ? wanted.tasks : []) {
      const trial = combination === combinations.oldSource ? proof.oldSource : undefined;
      proof.tasks = { ...proof.tasks, [task]: trial ?? (await withoutSource(combination, false)) };
    }
    return proof;
  } finally {
    await bed.close();
  }
}

function knownContents(combination: Combination, oldCode: Combination): Contents {
  const contents: Contents = new Map();
  for (const [path, content] of combination) {
    if (content === undefined)
      throw oldCode.get(path) === undefined ? new Inconclusive("not-kept", path) : new Inconclusive("overlap");
    contents.set(path, content);
  }
  return contents;
}

function filesBeside(checkout: string, path: string): string[] {
  return namesIn(dirname(join(checkout, path))).map((name) => posix.join(path, "..", name));
}
