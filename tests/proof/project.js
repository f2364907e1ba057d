// A repository with real tests, and a change to it that is taken through `pace verify`.
import { readdirSync } from "node:fs";
import { Sandbox } from "../support/sandbox.js";

export const ADD = { broken: "exports.add = (a, b) => a - b;\n", fixed: "exports.add = (a, b) => a + b;\n" };

/** A file for node's runner. Each test is a title and a body. */
export const nodeTests = (module, tests) =>
  [
    'const assert = require("node:assert");',
    'const { mock, test } = require("node:test");',
    `const math = require("${module}");`,
    ...Object.entries(tests).map(([title, body]) => `test("${title}", () => {\n  ${body}\n});`),
    "",
  ].join("\n");

export const ZERO = { "adds zero": "assert.equal(math.add(2, 0), 2);" };
export const SUM = { "adds two numbers": "assert.equal(math.add(2, 3), 5);" };

export const MATH = {
  "src/math.js": ADD.broken,
  "test/math.test.js": nodeTests("../src/math.js", ZERO),
};

/** `tasks` holds, for each task, the files that it writes. Null removes one. */
export function changed({ files = MATH, checks = ["node --test"], tasks, settings, env, setUp }) {
  const box = new Sandbox({ files: { "package.json": "{}\n", ...files }, settings });
  Object.assign(box.env, env?.(box));
  setUp?.(box);
  const plan = { tasks: tasks.map((_, index) => `Step ${index + 1}`), scope: ["**"], checks };
  const { session, id } = box.approved(plan);
  const write = (written) => {
    for (const [file, text] of Object.entries(written)) {
      if (text === null) session.bash(`rm ${file}`);
      else session.write(file, text);
    }
  };
  for (const [index, written] of tasks.entries()) {
    write(written);
    session.pace(["task", "done", `T-00${index + 1}`]);
  }
  const standing = () => {
    const { proof, flags, tasks: listed, checks: results } = box.status().changes[0];
    return { proof, flags: flags.map(({ kind }) => kind), noticed: listed.map(({ noticed }) => noticed), results };
  };
  const run = (command) => {
    const { stdout, stderr, status } = session.pace([command]);
    return { said: stdout + stderr, status, ...standing() };
  };
  return { box, session, id, write, standing, verify: () => run("verify"), prove: () => run("prove") };
}

export const copiesIn = ({ env }) => readdirSync(env.TMPDIR).filter((name) => name.startsWith("pace-proof-"));
