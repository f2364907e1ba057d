import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { windowsLine } from "../../hook-bridge/store/repository/checks/windows-shell";
import { runChecks } from "../../hook-bridge/store/repository/run-checks";
import { isAlive } from "../support/processes.js";
import { put } from "../support/sandbox.js";

const cwd = mkdtempSync(join(tmpdir(), "it's checked "));
for (const file of ["web/in-web", "api/in-api"]) put(join(cwd, file), "");

const ENV = { PATH: process.env.PATH, HOME: cwd };

function run(checks, options) {
  const { signal } = new AbortController();
  return runChecks(checks, { cwd, env: ENV, timeoutMs: 60_000, signal, ...options });
}
const exitCodes = async (checks) => (await run(checks)).map(({ exitCode }) => exitCode);

describe("a pipeline in a check", () => {
  it.each([
    ["(echo broken; exit 3) 2>&1 | tail -20", 3],
    ["true | (exit 4) | cat", 4],
    ["(seq 200000; exit 5) | head -1", 5],
    ["(echo ok; sleep 0.1; echo more; exit 6) | grep -q ok", 6],
    ["out=$( (exit 7) | tail -1)", 7],
    ["(exit 8) | tail || exit $?", 8],
    ["if false | tail; then true; else exit 9; fi", 9],
    ["yes | head -1", 0],
    ["yes | cat | grep -q y", 0],
    ['test "$(yes | head -1)" = y && test "`yes | head -1`" = y', 0],
    ["cat <<EOF | grep -q b\na\nb\nEOF", 0],
    ["seq 3 | while read -r n; do test $n -lt 4 || exit 1; done", 0],
    ["! (echo error; exit 2) | grep error", 1],
    ["if (echo error; exit 2) | grep -q error; then exit 1; fi", 1],
    ["(echo error; exit 2) | grep -q error && exit 1 || true", 1],
    ["! echo fine | grep error", 0],
  ])("%j exits with %i", async (check, exitCode) => expect(await exitCodes([check])).toEqual([exitCode]));
});

describe("a failure inside a check", () => {
  const FAIL = "sh -c 'exit 3'";
  it.each([
    `${FAIL}; true`,
    `${FAIL}\ntrue`,
    'for n in 3 0; do sh -c "exit $n"; done',
    'for n in 3 0; do sh -c "exit $n" && true; done',
    'for n in 3 0; do [ -n $n ] && sh -c "exit $n"; done',
    'for n in 3 0; do sh -c "exit $n"; done || exit 1',
    `printf '3\\n0\\n' | while read -r n; do sh -c "exit $n"; done | tail`,
    `(cd web; ${FAIL}; true) >/dev/null 2>&1 && true`,
    `if true; then ${FAIL}; fi; true`,
    `case a in a) ${FAIL};; esac; true`,
    `each() { ${FAIL}; true; }; each`,
    `${FAIL}; exit 0`,
    `false || ${FAIL}; true`,
    `sh <<EOF\nexit 3\nEOF\ntrue`,
    `find web api -type f -exec sh -c 'case $0 in web*) exit 3; esac' {} \\;`,
    `${FAIL} & true & wait`,
    `${FAIL} & a=$!; sleep 0.1 & wait $a $!`,
    `(${FAIL} & wait); true`,
  ])("fails %j", async (check) => expect(await exitCodes([check, "true"])).toEqual([3, 0]));

  it.each([
    "false || true; true",
    "! false; true",
    "if false; then exit 1; fi; true",
    "for n in 1 2; do [ $n = 3 ] && exit 1; done; true",
    "for n in 1 2; do sh -c 'exit $(($0 - 2))' $n && break; done",
    "until test -f never || true; do sleep 1; done",
    `${FAIL}; test $? = 3`,
    `test "$(${FAIL}; echo $?)" = 3`,
    "has() { false; }; if has; then exit 1; fi",
    "find web -type f -exec grep -q nothing {} \\; -print",
    "find web -type f -exec test -f {} \\; -exec true {} +",
    "sleep 300 & kill $!; wait",
    "true & true & wait",
    "set -eu; true & wait; [ -f never ] && exit 1; true # a comment",
  ])("is none in %j", async (check) => expect(await exitCodes([check])).toEqual([0]));

  it("counts for a negated command too", async () => expect(await exitCodes(["! true; true"])).toEqual([1]));

  it("is counted", async () => {
    const ran = await run(["true", "false; true", "true; false", "false; false"]);
    expect(ran.map(({ failedCommands }) => failedCommands)).toEqual([0, 1, 1, 2]);
  });

  it("goes to the check that waits for it", async () => {
    expect(await exitCodes([`${FAIL} &`, "true &", "wait", "wait"])).toEqual([0, 0, 3, 0]);
  });

  it("lets the rest run, with the status that it would have had", async () => {
    expect(await run([`${FAIL}; echo "was $?"`])).toMatchObject([{ exitCode: 3, output: "was 3\n" }]);
  });
});

describe("the checks of a plan", () => {
  it.each([
    [
      ["cd web", "test -f in-web", "cd ../api", "test -f in-web"],
      [0, 0, 0, 1],
    ],
    [
      ["cd web && test -f in-web", "cd api && test -f in-api"],
      [0, 0],
    ],
    [
      ["export A='x y'", "B=2", 'is() { test "$1" = "$2"; }', 'is "$(printenv A)$B" "x y2"'],
      [0, 0, 0, 0],
    ],
    [
      ["cd web", "export A=1", "exit 3", "test -f in-web && test $A = 1"],
      [0, 0, 3, 0],
    ],
    [
      ["set -euo pipefail", "yes | head -1", "false", "true"],
      [0, 0, 1, 0],
    ],
    [
      ["echo it's", "cat", "exec >/dev/null 9>/dev/null", "no-such-program", "exec true", "true"],
      [2, 0, 0, 127, 0, 0],
    ],
  ])("%j exit with %j", async (checks, expected) => expect(await exitCodes(checks)).toEqual(expected));

  it("keep their own output, and none of the environment", async () => {
    const results = await run(["printf one", "echo two >&2; printf 'a\\0'", "set -x", "true"], {
      env: { ...ENV, A_SECRET: "hidden-value" },
    });
    expect(results.slice(0, 2).map(({ output }) => output)).toEqual(["one", "two\na\0"]);
    expect(JSON.stringify(results)).not.toContain("hidden-value");
  });

  it("run in bash, whatever the person's shell is", async () => {
    expect(await run(["[[ a == a ]]"], { env: { ...ENV, SHELL: "/bin/false" } })).toMatchObject([{ exitCode: 0 }]);
  });

  it("keep what a terminal would show of colours and carriage returns", async () => {
    const [{ output }] = await run([String.raw`printf '1%%\r50%%\r100%%\r\n\033[31mred\033[0m\r\n'`]);
    expect(output).toBe("100%\nred\n");
  });

  it("keep a server until the last has run, then run their exit trap and leave no process", async () => {
    const results = await run(["trap 'touch cleaned' EXIT", "sleep 300 &", "kill -0 $! && echo $!"]);
    expect([results[2].outcome, existsSync(join(cwd, "cleaned"))]).toEqual(["passed", true]);
    await vi.waitFor(() => expect(isAlive(Number(results[2].output))).toBe(false), 20_000);
  });

  it("go on in the same folder after a time-out", async () => {
    const results = await run(["cd web", "sleep 300", "test -f in-web"], { timeoutMs: 3000 });
    expect(results.map(({ outcome }) => outcome)).toEqual(["passed", "timed-out", "passed"]);
  });

  it("stop at an interruption", async () => {
    const interruption = new AbortController();
    const options = { signal: interruption.signal, onOutput: () => interruption.abort() };
    const results = await run(["echo started; sleep 300", "touch ran"], options);
    expect(results.map(({ outcome }) => outcome)).toEqual(["interrupted", "interrupted"]);
    expect(existsSync(join(cwd, "ran"))).toBe(false);
  });

  it("fail where the folder is gone", async () => {
    expect(await run(["true"], { cwd: join(cwd, "gone") })).toMatchObject([{ outcome: "failed" }]);
  });

  it("carry the folder and variables over in cmd.exe", () => {
    expect(windowsLine(["cd web", "npm ci", "export CI='a b'", "setup.bat"], "npx tsc \\\n  --noEmit")).toBe(
      'cd web && set "CI=a b" && npx tsc --noEmit',
    );
  });
});
