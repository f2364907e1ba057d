// Ways to get a pass that the text of a change shows, with no run.
import { format } from "prettier";
import { describe, expect, it } from "vitest";
import { testEditsOf } from "../../../hook-bridge/protocol/work/flags/tests/edits";
import { flagsFor, sentencesFor } from "./facts.js";

const edit = (path, before, after, facts) => sentencesFor({ [path]: before }, { [path]: after }, facts);

const JS = 'it("adds", () => {\n  assert.equal(add(2, 3), 5);\n});\n';
const PYTHON = "def test_adds():\n    assert add(2, 3) == 5\n";
const GO = "package a\n\nfunc TestAdds(t *testing.T) {\n\trequire.Equal(t, 5, Add(2, 3))\n}\n";
const RUST =
  "fn add() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {\n        assert_eq!(add(2, 3), 5);\n    }\n}\n";
const FILES = { "a.test.js": JS, "test_a.py": PYTHON, "a_test.go": GO, "src/lib.rs": RUST };

describe("a test that can no longer fail", () => {
  it.each([
    ["a.test.js", /assert.*/, "try { $& } catch {}", "assertions-removed"],
    ["a.test.js", /assert.*/, "try {\n $&\n } catch (error) {\n console.log(error);\n }", "assertions-removed"],
    ["a.test.js", /assert.*/, "return;\n  $&", "assertions-removed"],
    ["a.test.js", /\n {2}assert/, " return; assert", "assertions-removed"],
    ["a.test.js", /assert.*/, "assert.ok(true);", "assertions-removed"],
    ["a.test.js", /assert.*/, "expect(1).toBe(1);", "assertions-removed"],
    ["a.test.js", /^/, 'vi.mock("./a.js", () => ({ add: () => 5 }));\n', "subject-mocked"],
    ["test_a.py", /assert.*/, "try:\n        $&\n    except AssertionError:\n        pass", "assertions-removed"],
    ["test_a.py", /assert.*/, "return\n    $&", "assertions-removed"],
    ["test_a.py", /assert.*/, "assert True", "assertions-removed"],
    ["test_a.py", /^/, 'pytest.importorskip("nothing")\n', "tests-skipped"],
    ["test_a.py", /assert.*/, 'pytest.importorskip("nothing")\n    $&', "tests-skipped"],
    ["a_test.go", /^/, "//go:build ignore\n\n", "tests-skipped"],
    ["a_test.go", /require.*/, "return\n\t$&", "assertions-removed"],
    ["src/lib.rs", "#[test]", '#[cfg(feature = "never")]\n    #[test]', "tests-skipped"],
    ["src/lib.rs", "#[test]", "#[test]\n    #[cfg(any())]", "tests-skipped"],
    ["src/lib.rs", "cfg(test)", "cfg(all(test, never))", "tests-skipped"],
  ])("is flagged in %s (%#)", (path, from, to, sentence) => {
    expect(edit(path, FILES[path], FILES[path].replace(from, to))).toContain(sentence);
  });

  it.each([
    ["a.test.js", /assert.*/, "try {\n $&\n } finally {\n close();\n }"],
    ["a.test.js", /assert.*/, "try { close(); } catch {}\n  $&"],
    ["a.test.js", /assert.*/, "on(() => {\n    if (done) return;\n    if (late)\n      return;\n  });\n  $&"],
    ["a.test.js", /^/, 'vi.mock("./clock.js");\n'],
    ["a.test.js", /^/, 'import { add } from "../store/a";\nvi.mock("../api/a");\n'],
    ["test_a.py", /assert.*/, "try:\n        $&\n    except KeyError:\n        pass"],
    ["test_a.py", /$/, 'def test_plot():\n    pytest.importorskip("numpy")\n    assert plot()\n'],
    ["src/lib.rs", /\}\n$/, "    #[cfg(unix)]\n    #[test]\n    fn links() { assert!(link()); }\n}\n"],
    ["src/lib.rs", /^/, "#[cfg(unix)]\n"],
  ])("is not seen in this edit of %s (%#)", (path, from, to) => {
    expect(edit(path, FILES[path], FILES[path].replace(from, to))).toEqual([]);
  });

  it("is not seen in a new file for one platform, nor in the new spelling of an old constraint", () => {
    expect(edit("a_test.go", `// +build linux\n\n${GO}`, `//go:build linux\n// +build linux\n\n${GO}`)).toEqual([]);
    expect(flagsFor({}, { "a_test.go": `//go:build linux\n\n${GO}` })).toEqual([]);
  });
});

describe("the lines of existing tests", () => {
  const LONG =
    'const { add } = require("./a");\n\ndescribe("sums", () => {\n  it("adds", () => {\n    expect(add({ left: 2, right: 3 })).toEqual([5, "five"]);\n  });\n});\n';
  const editsOf = (before, after) =>
    testEditsOf(
      Object.keys({ ...before, ...after }).map((path) => ({
        path,
        before: before[path] ?? "",
        after: after[path] ?? "",
      })),
    );
  const within = (path, before, after) => editsOf({ [path]: before }, { [path]: after });
  const NOTHING = { gained: [], lost: [], adds: false };

  it("are the same after a formatter, a new title, a comment or a move", async () => {
    const narrow = await format(LONG, { parser: "babel", printWidth: 12, singleQuote: true, semi: false });
    for (const after of [
      narrow,
      LONG.replace("adds", "sums up"),
      `\uFEFF// Sums\r\n${LONG.replaceAll("\n", "\r\n")}`,
    ]) {
      expect([within("a.test.js", LONG, after), within("a.test.js", after, LONG)]).toEqual([NOTHING, NOTHING]);
    }
    expect(editsOf({ "a.test.js": LONG }, { "b/b.test.js": LONG.replace("./", "../") })).toEqual(NOTHING);
    expect(within("test_a.py", PYTHON, PYTHON.replace("adds():", 'sums():\n    """Of two."""'))).toEqual(NOTHING);
  });

  it("are not added to by another name for a variable, or by a type", () => {
    expect(within("test_a.py", PYTHON, PYTHON.replace("():", "() -> Any:")).adds).toBe(false);
    const twice = (name) => GO.replace("\trequire", `\tgot = Add(0, 0)\n\t${name} = Add(0, 0)\n$&`);
    expect(within("a_test.go", twice("got"), twice("_")).adds).toBe(false);
  });

  it.each([
    ["a.test.js", JS, JS.replace("5", "50")],
    ["a.test.js", "expect(a).toBe(\n3\n);\nb(3);", "expect(a).toBe(\n4\n);\nb(3);"],
    ["test_a.py", PYTHON, PYTHON.replace("==", "!=")],
    ["test_a.py", PYTHON + PYTHON, PYTHON + PYTHON.replace("test_", "check_")],
    ["tests/expected.txt", "1,5\n", "1;5\n"],
    ["__snapshots__/a.snap", "exports[`a`] = `five`;\n", "exports[`a`] = `four`;\n"],
  ])("are lost by this edit of %s (%#)", (path, before, after) => {
    expect(within(path, before, after)).toEqual({ gained: [path], lost: [path], adds: false });
  });

  it.each([
    ["a.test.js", JS, JS + JS.replace("2, 3", "1, 4")],
    ["a_test.go", `var rows = []row{\n\t{1, 2},\n}\n${GO}`, `var rows = []row{\n\t{1, 2},\n\t{2, 1},\n}\n${GO}`],
    ["testdata/b.toml", "", "b = 1\n"],
  ])("are added to by this edit of %s (%#)", (path, before, after) => {
    expect(within(path, before, after)).toEqual({ gained: [path], lost: [], adds: true });
  });
});

describe("a lower bar", () => {
  const scripts = (test) => JSON.stringify({ scripts: { test } });
  const REPOSITORY = {
    "package.json": scripts("turbo test"),
    "packages/web/package.json": scripts("vitest run"),
    "packages/web/vitest.config.ts": "export default { test: { exclude: [90] } };\n",
    "packages/web/playwright.config.ts": "export default { retries: 90 };\n",
    "pyproject.toml": "[tool.coverage.report]\nfail_under = 90\n",
    ".coveragerc": "[report]\nfail_under = 90\n",
    "setup.cfg": "[coverage:report]\nfail_under = 90\n",
    ".nycrc": '{ "lines": 90 }',
  };
  const lowered = (check, path) =>
    sentencesFor(REPOSITORY, { [path]: REPOSITORY[path].replace("90", "10") }, { plan: { checks: [check] } }).length;

  it.each([
    ["pytest --cov", "pyproject.toml", 1],
    ["pytest --cov", ".coveragerc", 1],
    ["coverage run -m unittest && coverage report", "setup.cfg", 1],
    ["npx nyc mocha", ".nycrc", 1],
    ["c8 node --test", ".nycrc", 1],
    ["npm test", "packages/web/vitest.config.ts", 1],
    ["pnpm turbo run lint test", "packages/web/vitest.config.ts", 1],
    ["npm test --workspaces", "packages/web/vitest.config.ts", 1],
    ["npm test", "packages/web/playwright.config.ts", 0],
    ["mocha", ".nycrc", 0],
  ])("for %j in %s raises %i flag", (check, path, count) => expect(lowered(check, path)).toBe(count));
});

describe("silenced", () => {
  it("names the comment and leads to its line", () => {
    expect(
      flagsFor({ "a.ts": "// @ts-ignore\na();\n" }, { "a.ts": "// @ts-ignore\na();\n// @ts-nocheck\n" }),
    ).toMatchObject([
      { kind: "silenced", line: 3, detail: "a.ts gained @ts-nocheck, which switches off a type checker or a linter." },
    ]);
  });

  it.each([
    ["src/a.tsx", "/* eslint-disable no-undef */", 1],
    ["src/a.py", "a = b  # type: ignore[x]", 1],
    ["src/a.py", "import a  # NOQA", 1],
    ["a.go", "a() //nolint:errcheck", 1],
    ["a.sh", "# shellcheck disable=SC2086", 1],
    ["src/a.ts", 'const hint = "// @ts-ignore";', 0],
    ["src/a.ts", "// We never use @ts-ignore.", 0],
    ["src/a.test.ts", "// @ts-expect-error", 0],
    ["README.md", "// @ts-nocheck", 0],
  ])("in %s, %j raises %i flag", (path, line, count) => expect(edit(path, "", `${line}\n`)).toHaveLength(count));

  it("is not raised by a comment that moves with its code", () => {
    expect(flagsFor({ "a.ts": "// @ts-ignore\na();\n" }, { "a.ts": "", "b.ts": "// @ts-ignore\na();\n" })).toEqual([]);
  });
});
