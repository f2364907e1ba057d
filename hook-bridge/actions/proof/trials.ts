// The four kinds of run. Each gives an answer that it has made sure of, or throws `Inconclusive`.
import { baseName } from "../../protocol/paths";
import { redact } from "../../protocol/redact";
import type { EarlierResult, Trial } from "../../protocol/schemas/proof";
import { clip } from "../../protocol/words";
import { isTestData, titlesIn } from "../../protocol/work/flags/tests/edits";
import type { Contents } from "../../protocol/work/merge";
import type { Combinations } from "../../protocol/work/proof/combinations";
import { differenceOf, droppedTests, sameResult, type Difference } from "../../protocol/work/proof/difference";
import { resultOf, type RanCheck } from "../../store/repository/run-checks";
import type { Canaries } from "./canaries";
import { Inconclusive, type TestBed } from "./test-bed";

const MOST_NAMES = 10;
const LONGEST_NAME = 200;
const COMPILED = /\.[cm]?tsx?$/;

export interface Lab {
  bed: TestBed;
  canaries: Canaries;
  combinations: Combinations;
}

export async function tryOldCode(lab: Lab, contents: Contents): Promise<{ trial: Trial; before: EarlierResult[] }> {
  const { ran, control } = await compareWithoutNewTests(lab, contents);
  const before = ran.map(resultOf).map(({ outcome, failedCommands, tests, failures }): EarlierResult => {
    // Some runners fail where they find no test, as they may before the change's own.
    const foundNone = tests !== undefined && tests.passed + tests.failed === 0;
    return foundNone ? { outcome: "passed", tests, failures } : { outcome, failedCommands, tests, failures };
  });
  // An old build, or a server that was already running, fails alike whatever the copy holds.
  const failsAlike = control.some((check, index) => {
    const earlier = before[index];
    return check.outcome === "failed" && earlier && sameResult(resultOf(check), earlier);
  });
  if (failsAlike) await lab.canaries.requireSource();
  const outcome = ran.every((check) => check.outcome === "passed") ? "passed" : "failed";
  return {
    trial: { outcome, dropped: lab.combinations.changesChecks ? dropped(lab, ran, control) : undefined },
    before,
  };
}

/** Without all of the change's source, or one task's. `isClaimed` says that new tests are expected to fail. */
export async function tryWithoutSource(lab: Lab, contents: Contents, isClaimed: boolean): Promise<Trial> {
  const { canaries, combinations } = lab;
  const { gained } = combinations.edits;
  const { control, differences, has } = await compare(lab, contents);
  let runTests: Promise<boolean[] | undefined> | undefined;
  const checksThatRunTests = (): Promise<boolean[] | undefined> => (runTests ??= canaries.checksThatRun(gained));

  const failed = await failedTests(lab, contents, differences, checksThatRunTests);
  if (failed) {
    canaries.sawSourceRun();
    return failed;
  }
  if (has("unloaded", "stopped", "rest-failed")) return { outcome: "unloaded" };
  // A test that cannot load, with the source or without, might have noticed.
  if (control.some(({ report }) => report?.failures.some(({ unloaded }) => unloaded)))
    throw new Inconclusive("tests-not-run");
  await canaries.requireSource();
  if (isClaimed && (has("fewer") || !(await runsAnyOf(gained, checksThatRunTests))))
    throw new Inconclusive("tests-not-run");
  return (await withoutOldOutput(lab, contents)) ?? { outcome: "passed" };
}

export async function tryOldTests(lab: Lab, given: Contents): Promise<Trial> {
  const { canaries, combinations } = lab;
  const { lost } = combinations.edits;
  const { contents, ran, control, differences } = await compareWithoutNewTests(lab, given);
  const changed = [...given].flatMap(([path, content]) => (content ? [path] : []));
  let runTests: Promise<boolean[] | undefined> | undefined;
  const checksThatRunTests = (): Promise<boolean[] | undefined> =>
    (runTests ??= canaries.checksThatRun(changed, contents));
  // Data cannot carry a canary, so where some was rewritten, any check may be the one that reads it.
  const checksThatCount = async (): Promise<boolean[] | undefined> =>
    lost.some(isTestData) ? undefined : ((await checksThatRunTests()) ?? []);

  const gone = dropped(lab, ran, control);
  const failed = await failedTests(lab, contents, differences, checksThatCount);
  if (failed) return { ...failed, dropped: gone };
  if (differences.some(({ kind }) => kind === "unloaded")) return { outcome: "unloaded" };
  if (differences.some(({ kind }) => kind === "stopped")) throw new Inconclusive("tests-not-run");
  if (lost.length > 0) {
    if (!(await runsAnyOf(lost, checksThatRunTests))) throw new Inconclusive("tests-not-run");
    await canaries.requireSource();
  }
  return { outcome: "passed", dropped: gone };
}

interface Comparison {
  ran: RanCheck[];
  control: RanCheck[];
  differences: Difference[];
  has: (...kinds: Difference["kind"][]) => boolean;
}

async function compare({ bed }: Lab, contents: Contents): Promise<Comparison> {
  const [control, ran] = [await bed.control(), await bed.run(contents)];
  const differences = control.map((check, index) => differenceOf(check, ran[index] ?? check));
  return { ran, control, differences, has: (...kinds) => differences.some(({ kind }) => kinds.includes(kind)) };
}

/** A check that names a new test file fails for want of it, which says nothing. It is given an empty one. */
async function compareWithoutNewTests(lab: Lab, contents: Contents): Promise<Comparison & { contents: Contents }> {
  const added = lab.combinations.tests.map(({ path }) => path).filter((path) => contents.get(path) === null);
  const missedIn = ({ ran }: Comparison): string[] => {
    const stopped = ran.filter(
      ({ outcome, report }) => outcome === "failed" && (report?.failures ?? []).every(({ unloaded }) => unloaded),
    );
    return added.filter((path) => stopped.some(({ output }) => output.includes(baseName(path))));
  };
  const first = await compare(lab, contents);
  const missed = missedIn(first);
  if (missed.length === 0) return { ...first, contents };
  const named = added.filter(
    (path) => missed.includes(path) || first.ran.some(({ command }) => command.includes(baseName(path))),
  );
  const emptied = new Map([...contents, ...named.map((path) => [path, { bytes: "", mode: "100755" }] as const)]);
  const second = await compare(lab, emptied);
  if (missedIn(second).length > 0) throw new Inconclusive("tests-not-run");
  return { ...second, contents: emptied };
}

/**
 * The tests that fail in this run and in one more. A check that names no test stands for itself, if it is among those
 * that `count`, so that a linter is not taken for a test.
 */
async function failedTests(
  lab: Lab,
  contents: Contents,
  differences: Difference[],
  count: () => Promise<boolean[] | undefined>,
): Promise<Trial | undefined> {
  const control = await lab.bed.control();
  const isUnnamed = differences.some(({ kind }) => kind === "check-failed");
  const counting = isUnnamed && !differences.some(({ kind }) => kind === "tests-failed") ? await count() : [];
  const namesIn = (found: Difference[]): string[] =>
    found.flatMap((difference, index) => {
      if (difference.kind === "tests-failed") return difference.names;
      const counts = difference.kind === "check-failed" && (counting === undefined || counting[index]);
      return counts ? [control[index]?.command ?? ""] : [];
    });
  const first = namesIn(differences);
  if (first.length === 0) return undefined;
  const again = new Set(namesIn((await compare(lab, contents)).differences));
  const names = first.filter((name) => again.has(name));
  if (names.length === 0) throw new Inconclusive("flaky");
  return { outcome: "failed", failed: stored(names), count: names.length };
}

/** Tests that are only data are taken to be run where the source is. */
async function runsAnyOf(tests: string[], checksThatRun: () => Promise<boolean[] | undefined>): Promise<boolean> {
  return tests.every(isTestData) || ((await checksThatRun())?.includes(true) ?? false);
}

/** A compiler leaves the output of a file that is gone, and tests may load that. An empty file overwrites it. */
async function withoutOldOutput(lab: Lab, contents: Contents): Promise<Trial | undefined> {
  const removed = [...contents].flatMap(([path, content]) => (!content && COMPILED.test(path) ? [path] : []));
  if (removed.length === 0) return undefined;
  const emptied = removed.map((path) => [path, { bytes: "export {};\n", mode: "100644" }] as const);
  const { has } = await compare(lab, new Map([...contents, ...emptied]));
  return has("tests-failed", "unloaded") ? { outcome: "unloaded" } : undefined;
}

function dropped({ combinations }: Lab, earlier: RanCheck[], now: RanCheck[]): Trial["dropped"] {
  const { count, names } = droppedTests(earlier, now, titlesIn(combinations.tests));
  return count > 0 && !combinations.removesTests ? { count, names: stored(names) } : undefined;
}

function stored(names: string[]): string[] {
  return names.slice(0, MOST_NAMES).map((name) => clip(redact(name), LONGEST_NAME));
}
