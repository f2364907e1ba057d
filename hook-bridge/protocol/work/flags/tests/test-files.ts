// What of a repository is its tests: their code, helpers, data and snapshots.
import { baseName } from "../../../paths";
import { isProse } from "../../../plan/scope";
import { testLanguageOf } from "./languages";
import { readSuite } from "./suite";

const TEST_FOLDER =
  /^t\/|(?:^|\/)(?:tests?|specs?|e2e|cypress|testdata|snapshots|fixtures|__(?:tests|snapshots|mocks|fixtures)__)\//;
const TEST_NAME = /^tests?\.\w+$|[._-](?:test|spec)\.\w+$|\.(?:snap|snapshot|golden|ambr|bats)$|(?:^|\/)conftest\.py$/;
/** Beside the tests, these are for people. */
const NOTES = /(?:^|\/)(?:README[^/]*$|specs\/)/i;
const RUST_TESTS = /^#\[cfg\(test\)\]\s*mod \w+\s*\{/m;

/** Whatever is there may be a test's data. `specs/` is where planning tools keep their documents. */
export function isInTestFolder(path: string): boolean {
  return TEST_FOLDER.test(path) && !(isProse(path) && /(?:^|\/)specs\//i.test(path));
}

/** A name such as `test-runner.js` may as well be the product's, so it counts only if `texts` hold a test. */
export function isTestFile(path: string, texts: string[] = []): boolean {
  if (isProse(path) && NOTES.test(path)) return false;
  if (TEST_FOLDER.test(path) || TEST_NAME.test(path)) return true;
  const language = testLanguageOf(path);
  if (!language || path.endsWith(".rs")) return baseName(path) === "tests.rs";
  return texts.some((text) =>
    readSuite(path, text, language).tests.some(({ name, assertions }) => name !== "" || assertions.length > 0),
  );
}

/** A source file without the tests that it ends in, as Rust's do, and those tests. */
export function splitSource(path: string, text: string): { source: string; tests: string } {
  const start = path.endsWith(".rs") ? text.search(RUST_TESTS) : -1;
  const tests = start < 0 ? "" : text.slice(start);
  const isLast = tests.search(/^\}/m) === tests.trimEnd().length - 1;
  return tests !== "" && isLast ? { source: text.slice(0, start), tests } : { source: text, tests: "" };
}
