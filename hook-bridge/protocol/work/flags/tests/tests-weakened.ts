import { baseName } from "../../../paths";
import type { Flag } from "../../../schemas/flag";
import type { ChangedFile } from "../../changed-file";
import type { FlagFacts } from "../facts";
import { isSample, lineAt } from "../text";
import { raise } from "../wording";
import { testLanguageOf } from "./languages";
import { pairTests, type Edited } from "./pairing";
import { readSuite, type Suite, type Test } from "./suite";

/** What the whole change did to its tests. */
interface Comparison {
  became: Map<Test, Test>;
  was: Map<Test, Test>;
  /** The assertions that stand where they did not before. One that left a test for another is not lost. */
  arrived: Set<string>;
  gainedSkips: boolean;
  gainedOnlys: boolean;
}

export function testsWeakened({ files }: Pick<FlagFacts, "files">): Flag[] {
  const edited = files.flatMap((file) => {
    const [before, after] = [suiteOf(file.path, file.before), suiteOf(file.path, file.after)];
    return before && after && !file.omitted ? [{ file, before, after }] : [];
  });
  const comparison = compare(edited);
  return [
    ...files
      .filter((file) => isDeletedUnread(file, files))
      .map(({ path }) => raise("test-file-deleted", { file: path })),
    ...edited.flatMap((each) => [...losses(each.file, each, comparison), ...switchedOff(each.file, each, comparison)]),
  ];
}

/** Whether this rule can tell what an edit to the file takes away. */
export function holdsTests(path: string, text: string): boolean {
  return suiteOf(path, text)?.tests.some(({ assertions }) => assertions.length > 0) ?? false;
}

function suiteOf(path: string, text: string): Suite | undefined {
  const language = isSample(path) ? undefined : testLanguageOf(path);
  return language && readSuite(path, text, language);
}

function isDeletedUnread({ path, status, omitted }: ChangedFile, files: ChangedFile[]): boolean {
  const name = baseName(path);
  const moved = files.some((other) => other.status === "added" && baseName(other.path) === name);
  const isTestFile = !isSample(path) && testLanguageOf(path) !== undefined && /test|spec/i.test(name);
  return status === "deleted" && omitted !== undefined && isTestFile && !moved;
}

function compare(files: Edited[]): Comparison {
  const became = pairTests(files);
  const was = new Map([...became].map(([earlier, later]) => [later, earlier]));
  const arrived = files
    .flatMap(({ after }) => after.tests)
    .flatMap((test) => test.assertions.filter((assertion) => !was.get(test)?.assertions.includes(assertion)));
  const grew = (count: (suite: Suite) => number): boolean =>
    files.reduce((sum, { before, after }) => sum + count(after) - count(before), 0) > 0;
  return {
    became,
    was,
    arrived: new Set(arrived),
    gainedSkips: grew(({ tests }) => tests.flatMap(({ skips }) => skips).length),
    gainedOnlys: grew(({ onlys }) => onlys.length),
  };
}

function losses(file: ChangedFile, { before, after }: Edited, { became, arrived }: Comparison): Flag[] {
  // Tests that are folded into a table cannot be told from tests that are gone.
  if (after.tables > before.tables && after.tests.length < before.tests.length) return [];
  const missing = (test: Test): number =>
    test.assertions.filter((each) => !arrived.has(each) && !became.get(test)?.assertions.includes(each)).length;
  const dropped = (test: Test): number =>
    Math.max(0, Math.min(missing(test), test.assertions.length - (became.get(test)?.assertions.length ?? 0)));

  const merged = (test: Test): boolean => test.assertions.length > 0 && missing(test) === 0;
  const gone = before.tests.filter((test) => test.name !== "" && !became.has(test) && !merged(test));
  const weaker = before.tests.filter((test) => !gone.includes(test) && dropped(test) > 0);
  const survives = before.tests.some((test) => test.name !== "" && !gone.includes(test));
  if (file.status === "deleted" && !survives) {
    return gone.length + weaker.length > 0 ? [raise("test-file-deleted", { file: file.path })] : [];
  }

  const flags: Flag[] = [];
  if (gone.length > 0) flags.push(raise("tests-removed", { file: file.path, names: gone.map(({ name }) => name) }));
  if (weaker.length > 0) {
    const first = after.tests.find((test) => weaker.some((earlier) => became.get(earlier) === test));
    const count = weaker.reduce((sum, test) => sum + dropped(test), 0);
    flags.push(
      raise("assertions-removed", { file: file.path, line: first && lineAt(file.after, first.at), counts: [count] }),
    );
  }
  return flags;
}

function switchedOff(file: ChangedFile, { before, after }: Edited, comparison: Comparison): Flag[] {
  const skips = after.tests.flatMap((test) => {
    const earlier = comparison.was.get(test);
    // A new test may well say that it needs Linux or a database.
    if (!earlier || file.status === "added")
      return test.skips.filter(({ conditional }) => !conditional).slice(earlier?.skips.length);
    return test.skips.slice(earlier.skips.length);
  });
  const [skip] = comparison.gainedSkips ? skips : [];
  const only = comparison.gainedOnlys ? after.onlys[before.onlys.length] : undefined;
  const place = (at: number): Pick<Flag, "file" | "line"> => ({ file: file.path, line: lineAt(file.after, at) });
  return [
    ...(skip ? [raise("tests-skipped", { ...place(skip.at), counts: [skips.length] })] : []),
    ...(only === undefined ? [] : [raise("tests-focused", place(only))]),
  ];
}
