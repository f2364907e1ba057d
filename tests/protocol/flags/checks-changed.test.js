import { describe, expect, it } from "vitest";
import { planFlags } from "../../../hook-bridge/protocol/work/flags/plan-flags";
import { flagsFor } from "./facts.js";

const scripts = { test: "npm run unit && sh tools/run.sh", unit: "vitest run", lint: "eslint .", start: "node ." };
const REPOSITORY = {
  "package.json": JSON.stringify({ version: "1.0.0", scripts }, null, 2),
  "vitest.config.js": "export default { test: { include: ['src/**'] } };\n",
  "vite.config.js": "export default {\n  base: '/',\n  test: {\n    globals: true,\n  },\n};\n",
  "eslint.config.js": "export default [strict];\n",
  "tools/run.sh": "# All of it\nnode check.js\n",
  "check.js": "process.exit(broken ? 1 : 0);\n",
  "src/cli.js": "console.log(1);\n",
  "test.js": "assert(one);\n",
  "web/package.json": '{ "scripts": { "test": "jest" }, "jest": { "bail": 1 } }',
  Makefile:
    "FLAGS := -race\n.PHONY: test\ntest: vet\n\tgo test $(FLAGS) ./...\nvet:\n\t@go vet ./...\nrun:\n\tgo run .\n",
  justfile: "test:\n    cargo test\n",
  "pyproject.toml": '[project]\nversion = "1"\n[tool.pytest.ini_options]\naddopts = "-q"\n',
  "tests/conftest.py": "import pytest\n",
  "pom.xml": "<project><properties></properties><version>1</version></project>",
  "build.gradle": "version = '1'\ntest {\n    useJUnitPlatform()\n}\n",
  ".rspec": "--color\n",
};

function changed(check, path, from, to, plan) {
  const after = { [path]: (REPOSITORY[path] ?? "").replace(from, to) };
  expect(after[path]).not.toBe(REPOSITORY[path]);
  const flags = flagsFor(REPOSITORY, after, { plan: { checks: check.split("\n"), ...plan } });
  return flags.filter(({ kind }) => kind === "checks-changed");
}

describe("checks-changed", () => {
  it("names the entry, its line and the check", () => {
    expect(changed("npm test", "package.json", scripts.test, "echo ok")).toMatchObject([
      { detail: '"test" in package.json was changed, and the check "npm test" uses it.', line: 4 },
    ]);
  });

  it.each([
    ["npm test", "package.json", "vitest run", "true"],
    ["npm test", "package.json", '"start"', '"pretest"'],
    ["yarn lint", "eslint.config.js", "strict", ""],
    ["npm test 2>&1 | tail", "vitest.config.js", "src/**", "none"],
    ["CI=1 npx -y vitest run", "vite.config.js", "globals: true", "passWithNoTests: true"],
    ["npm test", "tools/run.sh", "node", "echo"],
    ["npm test", "check.js", "broken ? 1 : 0", "0"],
    ["./tools/run.sh", "check.js", "broken ? 1 : 0", "0"],
    ["bash -c 'node check.js'", "check.js", "broken ? 1 : 0", "0"],
    ["node verify.js", "verify.js", "", "1;"],
    ["cd web\nnpm test", "web/package.json", '"jest" }', '"true" }'],
    ["(cd web && ls)\nnpm test", "package.json", "vitest run", "true"],
    ["cd tools && ls\ncd web && npm test", "web/package.json", '"bail": 1', '"testMatch": []'],
    ["npm --prefix web test", "web/package.json", '"jest" }', '"true" }'],
    ["pnpm --filter web test", "web/package.json", '"jest" }', '"true" }'],
    ["make test", "Makefile", "@go vet", "-go vet"],
    ["make", "Makefile", "-race", "-run None"],
    ["just test", "justfile", "cargo test", "cargo build"],
    ["uv run python -m pytest", "pyproject.toml", "-q", "-k 'not slow'"],
    ["pytest", "tests/conftest.py", /$/, 'collect_ignore = ["test_a.py"]\n'],
    ["./mvnw verify", "pom.xml", "<properties>", "<properties><skipTests>true</skipTests>"],
    ["./gradlew test", "build.gradle", "useJUnitPlatform()", "ignoreFailures = true"],
    ["bundle exec rspec", ".rspec", "--color", "--tag ~slow"],
  ])("is raised for %j by an edit of %s (%#)", (check, path, from, to) => {
    expect(changed(check, path, from, to)).toMatchObject([{ file: path }]);
  });

  it.each([
    ["npm test", "package.json", "1.0.0", "1.1.0"],
    ["npm test", "package.json", "eslint .", "eslint src"],
    ["npm test", "package.json", /\n */g, ""],
    ["npm test", "eslint.config.js", "strict", ""],
    ["npm test", "web/package.json", '"jest" }', '"true" }'],
    ["cd web\nnpm test", "package.json", "vitest run", "true"],
    ["npm test", "vitest.config.js", "['src/**'] }", '[\n"src/**",\n] }'],
    ["npm test", "vite.config.js", "'/'", "'/shop'"],
    ["npm test", "tools/run.sh", "All of it", "Everything"],
    ["node src/cli.js --help", "src/cli.js", "1", "2"],
    ["node --check check.js", "check.js", "1", "2"],
    ["grep -q exit check.js", "check.js", "1", "2"],
    ["node test.js", "test.js", /$/, "assert(two);\n"],
    ["make test", "Makefile", "go run .", "go run ./cmd"],
    ["pytest", "pyproject.toml", '"1"', '"2"'],
    ["pytest", "tests/conftest.py", /$/, "@pytest.fixture\ndef cart():\n    return []\n"],
    ["mvn test", "pom.xml", ">1<", ">2<"],
    ["gradle test", "build.gradle", "'1'", "'2'"],
  ])("is not raised for %j by an edit of %s (%#)", (...edit) => expect(changed(...edit)).toEqual([]));

  it("is not raised by a script that the plan says it will add, but is by one that it says it will edit", () => {
    const plan = { scope: ["verify.js", "check.js"] };
    expect(changed("node verify.js", "verify.js", "", "1;", plan)).toEqual([]);
    expect(changed("node check.js", "check.js", "1", "0", plan)).toHaveLength(1);
  });
});

describe("cannot-fail", () => {
  it.each([
    "npm test || true",
    "npm test ||:",
    "npm test || exit 0",
    'npm test 2>&1 | tail || echo "it failed"',
    "npm test && echo PASS || echo FAIL",
    "cd web && (npm run lint || /bin/true) && npm test",
    "sh -c 'npm test; npm run lint'",
    `bash -c 'for f in t/*.js; do node "$f"; done'`,
    "npm test \\\n  || true",
    "if npm test; then echo ok; else echo failed; fi",
    "sh -c 'npm test || true'",
    "sh -c 'npm test | tail'",
    "ruff check --exit-zero",
    "npm test &",
  ])("is raised by %j", (check) => {
    expect(planFlags({ checks: [check] })).toMatchObject([{ kind: "cannot-fail", names: [check] }]);
  });

  it.each([
    ["npm test | tail", "npm test && echo ok", "npm test || exit 1", "npm test || { echo failed; exit 1; }"],
    ["rm -rf build || true", "docker compose down || true", "pkill server || true", "cd web; echo here"],
    ["grep -r TODO src && exit 1 || true", 'test "$(grep -c TODO a || true)" = 0', "grep -q '|| true' ci.sh"],
    ["test -d node_modules || npm ci", "if grep -q x a; then exit 1; fi", "node a.js; test $? = 2", "a; [[ -f b ]]"],
    ["npm test; echo done", "sh -ec 'npm test; echo done'", "sh -c 'cd web; npm test'", "sh -c 'node a; test $? = 2'"],
    ["npm start &", "curl -f localhost"],
  ])("is not raised by %j and its like", (...checks) => expect(planFlags({ checks })).toEqual([]));
});
