// Proof with the real tools, each of which has a way of its own to run the original's source from a copy.
import { execFileSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { describeUnless } from "../support/requirements.js";
import { ADD, changed, nodeTests } from "./project.js";

/** Where .ci/run installs Python with pytest and setuptools, and Go. */
const RUNNERS = "/opt/pace-runners/bin";
const NODE_FOLDER = dirname(realpathSync(process.execPath));
const missing = (path) => !existsSync(path) && `${path} is not there`;
const run = (box, line) => execFileSync("bash", ["-c", line], { cwd: box.repo, env: box.env, stdio: "pipe" });
const lines = (cases, line) => cases.map(line).join("");

const python = (check, venv, path) => ({
  needs: join(RUNNERS, "pytest"),
  source: "src/shop/sums.py",
  tests: "tests/test_sums.py",
  add: (sign) => `def add(a, b):\n    return a ${sign} b\n`,
  suite: (cases) =>
    `from shop.sums import add\n${lines(cases, ([a, b, sum]) => `\n\ndef test_${a}_and_${b}():\n    assert add(${a}, ${b}) == ${sum}\n`)}`,
  files: {
    ".gitignore": ".venv\n__pycache__\n*.egg-info\n.pytest_cache\n",
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n',
    "src/shop/__init__.py": "",
  },
  env: (box) => ({ PATH: [...path(box), box.env.PATH].join(":") }),
  install: `${RUNNERS}/python -m venv --without-pip --system-site-packages ${venv} && ${venv}/bin/python -m pip install -q --no-index --no-build-isolation -e .`,
  checks: [check],
});

const PROJECTS = {
  "an npm workspace": {
    needs: join(NODE_FOLDER, "npm"),
    source: "packages/math/index.js",
    tests: "packages/app/test/sums.test.js",
    add: (sign) => ADD.fixed.replace("+", sign),
    suite: (cases) =>
      nodeTests(
        "math",
        Object.fromEntries(
          cases.map(([a, b, sum]) => [`${a} and ${b}`, `assert.equal(math.add(${a}, ${b}), ${sum});`]),
        ),
      ),
    files: {
      ".gitignore": "node_modules\npackage-lock.json\n",
      "package.json": '{ "private": true, "workspaces": ["packages/*"] }',
      "packages/math/package.json": '{ "name": "math", "version": "1.0.0" }',
      "packages/app/package.json":
        '{ "name": "app", "scripts": { "test": "node --test" }, "dependencies": { "math": "1.0.0" } }',
    },
    env: (box) => ({
      NPM: join(NODE_FOLDER, "npm"),
      npm_config_offline: "true",
      npm_config_audit: "false",
      npm_config_cache: join(box.home, "npm"),
    }),
    install: '"$NPM" install',
    checks: ['"$NPM" ci && "$NPM" test --workspace app'],
  },
  "a Python project with an editable install": python(".venv/bin/python -m pytest -q", ".venv", () => []),
  "a Python project whose environment is elsewhere": python("python -m pytest -q", "../env", (box) => [
    join(box.repo, "../env/bin"),
  ]),
  "a Go module": {
    needs: join(RUNNERS, "go"),
    source: "sums/sums.go",
    tests: "sums/sums_test.go",
    add: (sign) => `package sums\n\nfunc Add(a, b int) int { return a ${sign} b }\n`,
    suite: (cases) =>
      `package sums\n\nimport "testing"\n${lines(cases, ([a, b, sum]) => `\nfunc Test${a}And${b}(t *testing.T) {\n\tif Add(${a}, ${b}) != ${sum} {\n\t\tt.Fail()\n\t}\n}\n`)}`,
    files: { "go.mod": "module example.invalid/shop\n\ngo 1.21\n" },
    env: (box) => ({ PATH: `${box.env.PATH}:${RUNNERS}`, GOTOOLCHAIN: "local", GOPROXY: "off", CGO_ENABLED: "0" }),
    // Compiles the standard library, which would otherwise pass for the time that the checks take.
    install: "go test -vet=off ./...",
    checks: ["go test -vet=off ./..."],
  },
};

for (const [name, project] of Object.entries(PROJECTS)) {
  const { needs, source, tests, add, suite, files, env, install, checks } = project;
  describeUnless(missing(needs), name, () => {
    it("gives proven, unproven and tests-changed", { timeout: 400_000 }, () => {
      const zero = [2, 0, 2];
      const { verify, write } = changed({
        files: { ...files, [source]: add("-"), [tests]: suite([zero]) },
        env,
        setUp: (box) => run(box, install),
        checks,
        tasks: [{ [source]: add("+"), [tests]: suite([zero, [2, 3, 5]]) }],
      });
      expect(verify()).toMatchObject({ status: 0, proof: "proven", flags: [] });
      write({ [tests]: suite([zero, [7, 0, 7]]) });
      expect(verify()).toMatchObject({ status: 0, proof: "unproven", flags: ["unproven"] });
      write({ [source]: add("*"), [tests]: suite([[2, 0, 0]]) });
      expect(verify()).toMatchObject({
        status: 0,
        flags: ["tests-changed"],
        said: expect.stringContaining("as they were fail"),
      });
    });
  });
}
