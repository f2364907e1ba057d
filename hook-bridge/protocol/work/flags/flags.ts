// Flags are plain facts about a change. They accuse nobody, so a rule that is in doubt raises nothing.
import { isDrift, isProse } from "../../plan/scope";
import type { Flag } from "../../schemas/flag";
import { checksChanged } from "./checks/checks-changed";
import { unnamedDependencies } from "./dependencies/dependencies";
import { dependenciesIn } from "./dependencies/manifests";
import type { FlagFacts } from "./facts";
import { isLargeHotfix, LOCK_FILE, sizeOfWork } from "./large-hotfix";
import { planFlags } from "./plan-flags";
import { silencedCheckers } from "./silenced";
import { mockedSubjects } from "./tests/mocked-subject";
import { testsWeakened } from "./tests/tests-weakened";
import { raise } from "./wording";

const RULES: ((facts: FlagFacts) => Flag[])[] = [
  drift,
  skippedTasks,
  testsWeakened,
  mockedSubjects,
  silencedCheckers,
  checksChanged,
  ({ change }) => planFlags(change),
  unnamedDependencies,
  largeHotfix,
  abandonedCode,
  unplannedCode,
];

export function flagsOf(facts: FlagFacts): Flag[] {
  return RULES.flatMap((rule) => rule(facts));
}

function drift({ change, files, platform }: FlagFacts): Flag[] {
  const editsManifest = files.some(({ path }) => dependenciesIn(path, "") !== undefined);
  const followsManifest = (path: string): boolean => editsManifest && LOCK_FILE.test(path);
  const names = pathsOf(files).filter(
    (path) => !isProse(path) && isDrift(change.scope, path, platform) && !followsManifest(path),
  );
  return names.length > 0 ? [raise("outside-scope", { file: names[0], names })] : [];
}

function skippedTasks({ skipped }: FlagFacts): Flag[] {
  return skipped.length > 0 ? [raise("tasks-skipped", { names: skipped })] : [];
}

function largeHotfix({ change, files }: FlagFacts): Flag[] {
  const size = sizeOfWork(files);
  return isLargeHotfix(change, files) ? [raise("hotfix-size", { counts: [size.files, size.lines] })] : [];
}

function abandonedCode({ abandoned, files }: FlagFacts): Flag[] {
  const names = pathsOf(files).filter((path) => !isProse(path));
  return abandoned && names.length > 0 ? [raise("code-left", { file: names[0], names })] : [];
}

function unplannedCode({ unplanned }: FlagFacts): Flag[] {
  return unplanned ? [raise("no-plan")] : [];
}

/** A path that was written in two checkouts is named once. */
function pathsOf(files: FlagFacts["files"]): string[] {
  return [...new Set(files.map(({ path }) => path))];
}
