// What proof adds to `pace verify`: the copy, the control, the old source twice, the old tests, and removing the copy.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { put, Sandbox } from "../tests/support/sandbox.js";
import { median } from "./timing.mjs";

const ROUNDS = 3;
const TEST_FILES = 20;

const suite = (...sums) =>
  [
    'const assert = require("node:assert");',
    'const { test } = require("node:test");',
    'const { add } = require("../src/add.js");',
    ...sums.map(([a, b]) => `test("adds ${a} and ${b}", () => assert.equal(add(${a}, ${b}), ${a + b}));`),
  ].join("\n");

function timed(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

/** A fix and its regression test, among `count` files of 4 KB. Nine in ten are ignored, as packages are. */
export function measureProof(count) {
  const tests = Array.from({ length: TEST_FILES }, (_, index) => [`test/${index}.test.js`, suite([index, 0])]);
  const files = {
    "package.json": "{}\n",
    ".gitignore": "node_modules\n",
    "src/add.js": "exports.add = (a, b) => a - b;\n",
  };
  const box = new Sandbox({ files: { ...files, ...Object.fromEntries(tests) }, spawn: true });
  for (let index = 0; index < count; index++) {
    const folder = index % 10 === 0 ? "packages" : "node_modules";
    put(join(box.repo, folder, `p${Math.floor(index / 20)}`, `${index}.js`), `// ${index}`.padEnd(4096));
  }
  for (const args of ["config gc.auto 0", "add -A", "commit -qm Large"]) box.git(args.split(" "));
  const { session } = box.approved({ tasks: ["Mend the sum"], scope: ["src/**", "test/**"], checks: ["node --test"] });
  session.write("src/add.js", "exports.add = (a, b) => a + b;\n");

  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    // Other content each time, so that no run is remembered.
    session.write("src/add.js", `exports.add = (a, b) => a + b; // ${round}\n`);
    session.write("test/0.test.js", suite([0, 0], [round, 3]));
    const [without, withProof] = ["on-request", "auto"].map((proof) => {
      box.configure({ proof });
      return timed(() => session.pace(["verify"]));
    });
    if (box.status().changes[0].proof !== "proven") throw new Error("The fix was not proven.");
    const checksMs = timed(() => execFileSync("node", ["--test"], { cwd: box.repo, env: box.env }));
    return { checksMs, addedMs: withProof - without };
  });
  return {
    checksMs: median(rounds.map(({ checksMs }) => checksMs)),
    addedMs: median(rounds.map(({ addedMs }) => addedMs)),
  };
}
