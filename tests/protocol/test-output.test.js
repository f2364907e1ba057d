import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readTests } from "../../hook-bridge/protocol/work/test-output/read-tests";

const FIXTURES = fileURLToPath(new URL("../fixtures/test-output/", import.meta.url));
const textOf = (name) => stripVTControlCharacters(readFileSync(`${FIXTURES}${name}.txt`, "utf8"));
const read = (text, command) => readTests(text, { command, folder: "/repo" });
const countsOf = (report) => report.counts && Object.values(report.counts);

/** Each failure's name, with words from its output. A name in brackets is that of something that did not load. */
const NODE_TAP = { "cart > rounds #1": "4 == 5", "ships > abroad": "no address", "[t/tax.test.js]": "Cannot find" };
const NODE_SPEC = { "rounds #1": "4 == 5", abroad: "no address", "[t/tax.test.js]": "Cannot find" };
const GO = { "TestRounds/up": "got 4", "[shop/tax]": "undefined: Rate" };
const FAILING = [
  ["node20-tap", [1, 4, 2], NODE_TAP],
  ["node24-tap", [1, 4, 2], NODE_TAP],
  ["node20-spec", [1, 4, 2], NODE_SPEC],
  ["node24-spec", [1, 4, 2], NODE_SPEC],
  [
    "vitest",
    [1, 3, 1],
    {
      "[tax.test.js]": "Cannot find",
      "cart.test.js > cart > rounds 1": "expected 4",
      "cart.test.js > cart > rounds 2": "expected 4",
    },
  ],
  ["jest", [1, 2, 1], { "cart › rounds": "Received: 4", "[jest/tax.test.js]": "Cannot find" }],
  ["mocha", [1, 2, 1], { "cart > rounds": "4 == 5", "cart > abroad: > ships": "no address" }],
  ["ava", [1, 3, 1], { "cart › rounds": "Difference", "cart › ships": "no address", "[ava/tax.test.mjs]": "Cannot" }],
  [
    "pytest-q",
    [1, 3, 0],
    {
      "test_cart.py::test_rounds[a - b]": "assert 4 == 5",
      "[test_tax.py]": "No module named",
      "test_cart.py::TestShip::test_abroad": "fixture 'missing'",
    },
  ],
  ["unittest-unloaded", [0, 1, 0], { "[test_tax (unittest.loader._FailedTest.test_tax)]": "No module named" }],
  ["go-v", [2, 2, 1], GO],
  ["go", undefined, GO],
  ["cargo", [1, 1, 1], { rounds: "left: 4" }],
  ["cargo-unloaded", [0, 1, 0], { "[shop]": "cannot find function" }],
  ["maven-fail", [1, 2, 1], { "shop.CartTest.rounds": "but was: <4>", "shop.CartTest.ships": "no address" }],
  ["rspec-fail", [1, 2, 1], { "Cart rounds": "got: 4", "Cart abroad ships": "no address" }],
  ["rspec-unloaded", [0, 1, 0], { "[./spec/tax_spec.rb]": "cannot load such file" }],
];

describe("a runner's real output", () => {
  it.each(FAILING)("gives the counts and each failure of %s", (name, counts, failures) => {
    const report = read(textOf(name));
    expect(countsOf(report)).toEqual(counts);
    expect(report.failures.map(({ name, unloaded, output }) => [unloaded ? `[${name}]` : name, output])).toEqual(
      Object.entries(failures).map(([name, words]) => [name, expect.stringContaining(words)]),
    );
  });

  it.each([
    ["node20-filter", [0, 0, 5]],
    ["node24-filter", [0, 0, 0]],
    ["node24-filter-tap", [0, 0, 0]],
    ["go-filter", [0, 0, 0]],
    ["rspec-zero", [0, 0, 0]],
  ])("shows that no test ran in %s", (name, counts) => {
    expect(countsOf(read(textOf(name), "node --test --test-name-pattern=nothing"))).toEqual(counts);
  });

  it("counts a script of plain assertions that node ran as one test", () => {
    expect(countsOf(read(textOf("node24-filter"), "node --test"))).toEqual([1, 0, 0]);
  });

  it.each([
    ["", 0],
    ['const assert = require("node:assert").strict;\n// assert.ok(limit(1));\n', 0],
    ['import {\n  test,\n} from "node:test";\nimport assert from "node:assert";\n/* test("x", () => {}) */', 0],
    ["exports.login = (user) => start(user);", 0],
    ['const { equal } = require("node:assert");\nequal(limit(1), 1);', 1],
    ['if (limit(1) !== 1) throw new Error("no");', 1],
  ])("counts a file %j that node passed under its path as %d", (text, passed) => {
    expect(readTests(textOf("node24-filter"), { sources: () => [text] }).counts.passed).toBe(passed);
  });

  it("is added up where one check runs several", () => {
    const known = FAILING.filter(([, counts]) => counts).filter(([name]) => name !== "unittest-unloaded");
    const report = read(known.map(([name]) => `> test\n${textOf(name)}\n`).join(""));
    expect(countsOf(report)).toEqual([0, 1, 2].map((at) => known.reduce((sum, [, counts]) => sum + counts[at], 0)));
    expect(report.failures).toHaveLength(known.flatMap(([, , failures]) => Object.keys(failures)).length);
  });

  it("is read through the prefixes of a workspace tool, whose packages print in turn", () => {
    const [web, api] = ["vitest", "jest"].map((name) => textOf(name).split("\n"));
    const mixed = web.flatMap((line, index) => [`@shop/web:test: ${line}`, `api:test: ${api[index] ?? ""}`]);
    const report = read(["• Running test in 2 packages", ...mixed].join("\n"));
    expect([countsOf(report), report.failures.length]).toEqual([[2, 5, 2], 5]);
  });
});

describe("other output", () => {
  it.each(["", "14 passed", "All tests passed!\nOK", "ok 1 - adds\n1..1", "src/a.ts(1,1): error TS2322", "FAIL"])(
    "%j is unknown, and not zero",
    (text) => expect(read(text)).toBeUndefined(),
  );

  it("never gives a count that is negative or no number, however the lines are cut and mixed", () => {
    const lines = FAILING.flatMap(([name]) => textOf(name).split("\n"));
    const property = fc.property(fc.array(fc.constantFrom(...lines), { size: "large" }), (picked) => {
      const counts = countsOf(read(picked.join("\n")) ?? {}) ?? [];
      return counts.every((count) => Number.isInteger(count) && count >= 0);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

const SAMPLES = fileURLToPath(new URL("../../../shared/proof/outputs/", import.meta.url));
const names = existsSync(SAMPLES) ? readdirSync(SAMPLES).filter((name) => name.endsWith(".txt")) : [];
if (names.length === 0) process.stderr.write("Skipped more samples of output: they are not beside this checkout.\n");

describe.skipIf(names.length === 0)("the samples beside the checkout", () => {
  it.each(names)("%s", (name) => {
    const report = read(stripVTControlCharacters(readFileSync(SAMPLES + name, "utf8")));
    const expected = { pass: [2, 0, 1], fail: [1, 1, 1], zero: [0, 0, 0] }[/(\w+)\.txt/.exec(name)[1]];
    expect(countsOf(report)).toEqual(/^go-(pass|fail)/.test(name) ? undefined : expected);
    expect(report.failures).toEqual(
      expected[1] ? [{ name: expect.stringMatching(/subtracts/i), output: expect.stringMatching(/2|3 - 1/) }] : [],
    );
  });
});
