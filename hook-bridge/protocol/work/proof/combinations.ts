// The combinations of old and new code that the checks can run on, and what the change did to each side.
import { isProse } from "../../plan/scope";
import type { ChangedFile } from "../changed-file";
import { changedPartsOfChecks } from "../flags/checks/checks-changed";
import { dependenciesIn } from "../flags/dependencies/manifests";
import type { FlagFacts } from "../flags/facts";
import { LOCK_FILE } from "../flags/large-hotfix";
import { differsBeyondFormat, testEditsOf, type TestEdits, type TextEdit } from "../flags/tests/edits";
import { isTestFile, splitSource } from "../flags/tests/test-files";
import { testsWeakened } from "../flags/tests/tests-weakened";
import { sameContent, type Content } from "../merge";

/** A file that the change wrote. A content is undefined where it is not known. */
export interface WrittenFile extends ChangedFile {
  now: Content | undefined;
  without: Content | undefined;
  /** For each task that wrote it. */
  withoutTask: Map<string, Content | undefined>;
}

/** What some files hold in place of their present content, by path. */
export type Combination = Map<string, Content | undefined>;

export interface Combinations {
  oldCode: Combination;
  oldSource: Combination;
  oldTests: Combination;
  /** Everything but this task's source. */
  tasks: Map<string, Combination>;
  /** The source that changed, prose aside. */
  source: TextEdit[];
  /** The tests that changed. Of a file that holds source too, only its tests. */
  tests: TextEdit[];
  edits: TestEdits;
  /** Beyond its format and its comments. */
  changesSource: boolean;
  /** A runner's configuration, or a script that a check starts. */
  changesChecks: boolean;
  /** Its text already shows that tests were removed or skipped. */
  removesTests: boolean;
}

/** What is installed and how the tests are run belong to neither side: only the code before the change is without them. */
export function combinationsOf(written: WrittenFile[], facts: Pick<FlagFacts, "change" | "read">): Combinations {
  const testFiles = written.filter(({ path, before, after }) => isTestFile(path, [before, after]));
  const others = written.filter((file) => !testFiles.includes(file));
  const ofChecks = changedPartsOfChecks({ ...facts, files: written }).filter(
    (path) => !testFiles.some((file) => file.path === path && file.status === "added"),
  );
  const sourceFiles = others.filter(
    ({ path }) => !ofChecks.includes(path) && !LOCK_FILE.test(path) && dependenciesIn(path, "") === undefined,
  );
  const sourceAs = (earlier: (file: WrittenFile) => Content | undefined, among = sourceFiles): Combination =>
    differing(among, (file) => joined(file.path, earlier(file), file.now));

  const partsOf = (side: "source" | "tests"): TextEdit[] =>
    sourceFiles.flatMap(({ path, before, after, omitted }) => {
      const edit = { path, before: splitSource(path, before)[side], after: splitSource(path, after)[side] };
      return !isProse(path) && (edit.before !== edit.after || (omitted && side === "source")) ? [edit] : [];
    });
  const [source, innerTests] = [partsOf("source"), partsOf("tests")];
  const tests = [...testFiles.map(withStandIns), ...innerTests];
  const among = (edits: TextEdit[]): WrittenFile[] =>
    sourceFiles.filter((file) => edits.some(({ path }) => path === file.path));
  const tasks = [...new Set(among(source).flatMap(({ withoutTask }) => [...withoutTask.keys()]))].sort();
  const withoutTask = (task: string): Combination =>
    sourceAs(
      ({ withoutTask }) => withoutTask.get(task),
      sourceFiles.filter(({ withoutTask }) => withoutTask.has(task)),
    );

  return {
    oldCode: differing(written, ({ without }) => without),
    oldSource: sourceAs(({ without }) => without),
    oldTests: new Map([
      ...differing(testFiles, ({ without }) => without),
      ...differing(among(innerTests), ({ path, now, without }) => joined(path, now, without)),
    ]),
    tasks: new Map(tasks.map((task) => [task, withoutTask(task)] as const).filter(([, files]) => files.size > 0)),
    source,
    tests,
    edits: testEditsOf(tests),
    changesSource: source.some(differsBeyondFormat) || among(source).some(({ omitted }) => omitted),
    changesChecks: ofChecks.length > 0,
    removesTests: testsWeakened({ files: written }).some(({ sentence }) => sentence !== "assertions-removed"),
  };
}

function differing(files: WrittenFile[], contentOf: (file: WrittenFile) => Content | undefined): Combination {
  return new Map(
    files.flatMap((file) => {
      const content = contentOf(file);
      const isSame = content !== undefined && file.now !== undefined && sameContent(content, file.now);
      return isSame ? [] : [[file.path, content] as const];
    }),
  );
}

/** The source of one content with the tests of another. */
function joined(path: string, source: Content | undefined, tests: Content | undefined): Content | undefined {
  if (!source || tests === undefined) return source;
  return { ...source, bytes: splitSource(path, source.bytes).source + splitSource(path, tests?.bytes ?? "").tests };
}

/** A file without text, such as a picture that a test compares with, counts as one line. */
function withStandIns({ path, status, omitted, before, after }: WrittenFile): TextEdit {
  if (!omitted) return { path, before, after };
  return { path, before: status === "added" ? "" : `old ${path}`, after: status === "deleted" ? "" : `new ${path}` };
}
