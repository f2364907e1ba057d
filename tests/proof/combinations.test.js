import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { isTestFile } from "../../hook-bridge/protocol/work/flags/tests/test-files";
import { CANARY, sourceForCanary, withCanary } from "../../hook-bridge/protocol/work/proof/canary";
import { combinationsOf } from "../../hook-bridge/protocol/work/proof/combinations";

const content = (bytes) => ({ bytes, mode: "100644" });

/** The texts of each combination, for files that are given as `[before, after]`. */
function combined(files, checks = []) {
  const written = Object.entries(files).map(([path, [before, after]]) => {
    return {
      path,
      status: "modified",
      before,
      after,
      now: content(after),
      without: content(before),
      withoutTask: new Map(),
    };
  });
  const change = { title: "", detail: "", tasks: [], scope: [], checks };
  const { oldCode, oldSource, oldTests } = combinationsOf(written, { change, read: (path) => files[path]?.[1] });
  return [oldCode, oldSource, oldTests].map((each) =>
    Object.fromEntries([...each].map(([path, { bytes }]) => [path, bytes])),
  );
}

describe("the sides of a change", () => {
  it.each([
    [
      true,
      [
        "src/a.test.ts",
        "tests/expected.txt",
        "a_test.go",
        "pkg/testdata/a.md",
        "src/__snapshots__/a.snap",
        "conftest.py",
        "t/a.js",
      ],
    ],
    [
      false,
      [
        "src/latest.js",
        "src/commands/test.ts",
        "src/test-runner.js",
        "tests/README.md",
        "specs/001-login/spec.md",
        "src/lib.rs",
      ],
    ],
  ])("are tests: %s", (expected, paths) => {
    const text = (path) => (path.endsWith(".go") ? "func TestA(t *testing.T) {}" : "run();");
    expect(paths.filter((path) => isTestFile(path, [text(path)]) !== expected)).toEqual([]);
  });

  it("leave what is installed, and how the tests are run, as they are now", () => {
    const files = {
      "a.js": ["1", "2"],
      "package.json": ["{}", "{ }"],
      "jest.config.js": ["a", "b"],
      "a.test.js": ["3", "4"],
    };
    expect(combined(files, ["jest"]).map(Object.keys)).toEqual([Object.keys(files), ["a.js"], ["a.test.js"]]);
  });

  it("part a Rust file at the test module that ends it", () => {
    const rust = (source, test) => `fn a() { ${source} }\n#[cfg(test)]\nmod tests {\n    fn b() { ${test} }\n}\n`;
    const [, oldSource, oldTests] = combined({ "lib.rs": [rust(1, 1), rust(2, 2)] });
    expect([oldSource, oldTests]).toEqual([{ "lib.rs": rust(1, 2) }, { "lib.rs": rust(2, 1) }]);
    const inTheMiddle = [1, 2].map((value) => `${rust(0, 0)}fn c() {\n    ${value}\n}\n`);
    expect(combined({ "lib.rs": inTheMiddle }).slice(1)).toEqual([{ "lib.rs": inTheMiddle[0] }, {}]);
  });
});

describe("the canary", () => {
  it.each([
    ["a.js", "#!/usr/bin/env node\n// Sums\nprocess.exit(0);", [process.execPath, "-"]],
    ["a.js", "\xef\xbb\xbf/* Sums */\r\nprocess.exit(0);", [process.execPath, "-"]],
    ["a.sh", "#!/bin/sh\nexit 0", ["/bin/sh"]],
  ])("shows when %s runs, though that exits early, and not when it is read (%#)", (path, text, [program, ...args]) => {
    const { bytes } = withCanary(path, content(text), false);
    const { stderr } = spawnSync(program, args, { input: Buffer.from(bytes, "latin1"), encoding: "utf8" });
    expect([bytes.includes(CANARY), stderr.includes(CANARY)]).toEqual([false, true]);
  });

  it("goes into the changed source and its like beside it, but not into what builds it", () => {
    const project = ["a.js", "b.js", "b.test.js", "build.js", "vite.config.js", "c.py", "lib/d.js"];
    expect(sourceForCanary(["a.js"], project)).toEqual(["a.js", "b.js"]);
    expect(sourceForCanary(["rates.json"], project)).toEqual(["a.js", "b.js", "c.py", "lib/d.js"]);
  });
});
