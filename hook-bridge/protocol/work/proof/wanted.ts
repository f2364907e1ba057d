// Which runs have something to tell.
import { parse } from "unbash";
import { hasPassed } from "../../rules/evidence";
import type { CheckResult } from "../../schemas/change-record";
import { commandsIn, programOf } from "../../shell/syntax";
import { isSupportCode } from "../flags/tests/edits";
import { sameContent } from "../merge";
import type { Combination, Combinations } from "./combinations";

export interface WantedRuns {
  oldCode: boolean;
  oldSource: boolean;
  oldTests: boolean;
  /** A task that wrote all of the source has the very combination of `oldSource`. */
  tasks: [task: string, without: Combination][];
}

const RUNS_NOTHING = /^(?:|true|false|:|echo|printf|exit|sleep|wait|cd|export|set|touch)$/;

export function wantedRuns(combinations: Combinations, results: CheckResult[]): WantedRuns {
  const { oldCode, oldSource, oldTests, source, tests, edits, changesChecks } = combinations;
  const runsCode = canRunCode(results.map(({ command }) => command));
  const countsTests = results.some(({ tests: counts }) => counts !== undefined);
  const hasBoth = source.length > 0 && oldSource.size > 0 && (edits.adds || edits.gained.length > 0);
  const tasks = [...combinations.tasks].map(([task, without]): [string, Combination] => [
    task,
    sameCombination(without, oldSource) ? oldSource : without,
  ]);
  const areSeveral = tasks.length > 1 && tasks.some(([, without]) => without !== oldSource);
  const hasTests = runsCode && (countsTests || tests.length > 0);
  return {
    oldCode: runsCode && oldCode.size > 0 && (!hasPassed({ results }) || (changesChecks && countsTests)),
    oldSource: hasBoth,
    oldTests: [...oldTests.values()].some((content) => content !== null) || (countsTests && tests.some(isSupportCode)),
    tasks: areSeveral && hasTests ? tasks : tasks.filter(([, without]) => hasBoth && without === oldSource),
  };
}

/** False for checks such as `true`, which give the same on any code. */
export function canRunCode(checks: string[]): boolean {
  return checks.some((check) => commandsIn(parse(check)).some((command) => !RUNS_NOTHING.test(programOf(command))));
}

function sameCombination(one: Combination, other: Combination): boolean {
  const isSame = (path: string): boolean => {
    const [first, second] = [one.get(path), other.get(path)];
    return first === undefined || second === undefined ? first === second : sameContent(first, second);
  };
  return one.size === other.size && [...one.keys()].every((path) => other.has(path) && isSame(path));
}
